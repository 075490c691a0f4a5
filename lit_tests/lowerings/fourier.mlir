// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "dft-by-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6, 10, 2]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1, 3]} : f32[1, 10, 6, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [10, 12]} : f32[10, 12]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[12, 10]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[RESHAPE]], %[[C]]) : f32[10, 10]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [1, 10, 10, 1]} : f32[1, 10, 10, 1]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[RESHAPE_2]]) {perm = [0, 2, 1, 3]} : f32[1, 10, 10, 1]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {rewrite = "dft-by-matmul", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6, 10, 2]
  %1 = onnx.DFT(%0) {axis = 1, inverse = 1, onesided = 1} : f32[1, 10, 10, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dft-by-matmul", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6, 10, n]
// CHECK-NEXT:  %[[DFT:.*]] = onnx.DFT(%[[INPUT]]) {axis = 1, inverse = 1, onesided = 1} : f32[1, 10, 10, 1]
// CHECK-NEXT:  onnx.Output(%[[DFT]]) {name = "y"}
builtin.module attributes {rewrite = "dft-by-matmul", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6, 10, n]
  %1 = onnx.DFT(%0) {axis = 1, inverse = 1, onesided = 1} : f32[1, 10, 10, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "stft-as-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 12, 1]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1]} : f32[2, 1, 12]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[6, 1, 4]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[TRANSPOSE]], %[[C]]) {dilations = [1], group = 1, pads = [0, 0], strides = [2]} : f32[2, 6, 5]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[CONV]]) {perm = [0, 2, 1]} : f32[2, 5, 6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TRANSPOSE_2]]) {shape = [2, 5, 3, 2]} : f32[2, 5, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "stft-as-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 12, 1]
  %1 = onnx.Constant() {value = dense<f32[4], [0.1, -0.8, 0.4, 0.4]>} : f32[4]
  %2 = onnx.STFT(%0, %1) {frame_step = 2, onesided = 1} : f32[2, 5, 3, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "stft-as-conv", case = "stays: an operand of the STFT is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 12, 1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[4]
// CHECK-NEXT:  %[[STFT:.*]] = onnx.STFT(%[[INPUT]], %[[INPUT_2]]) {frame_step = 2, onesided = 1} : f32[2, 5, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[STFT]]) {name = "y"}
builtin.module attributes {rewrite = "stft-as-conv", case = "stays: an operand of the STFT is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 12, 1]
  %1 = onnx.Input() {name = "w"} : f32[4]
  %2 = onnx.STFT(%0, %1) {frame_step = 2, onesided = 1} : f32[2, 5, 3, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "stft-from-frames", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 12, 1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : i64[5, 4]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[C]]) {axis = 1} : f32[2, 5, 4, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [4, 1]} : f32[4, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[GATHER]], %[[RESHAPE]]) : f32[2, 5, 4, 1]
// CHECK-NEXT:  %[[DFT:.*]] = onnx.DFT(%[[MUL]]) {axis = 2, inverse = 0, onesided = 1} : f32[2, 5, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[DFT]]) {name = "y"}
builtin.module attributes {rewrite = "stft-from-frames", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 12, 1]
  %1 = onnx.Input() {name = "w"} : f32[4]
  %2 = onnx.STFT(%0, %1) {frame_step = 2, onesided = 1} : f32[2, 5, 3, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "stft-from-frames", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, n, 1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[4]
// CHECK-NEXT:  %[[STFT:.*]] = onnx.STFT(%[[INPUT]], %[[INPUT_2]]) {frame_step = 2, onesided = 1} : f32[2, "?", 3, 2]
// CHECK-NEXT:  onnx.Output(%[[STFT]]) {name = "y"}
builtin.module attributes {rewrite = "stft-from-frames", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[2, n, 1]
  %1 = onnx.Input() {name = "w"} : f32[4]
  %2 = onnx.STFT(%0, %1) {frame_step = 2, onesided = 1} : f32[2, "?", 3, 2]
  onnx.Output(%2) {name = "y"}
}
