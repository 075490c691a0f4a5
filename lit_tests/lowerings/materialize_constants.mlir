// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "fold-large-constant", case = "fires"
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[100000, 3]
// CHECK-NEXT:  onnx.Output(%[[C]]) {name = "y"}
builtin.module attributes {rewrite = "fold-large-constant", case = "fires"} {
  %row = onnx.Constant() {value = dense<f32[1, 3], [1.0, 2.0, 3.0]>} : f32[1, 3]
  %y = onnx.Expand(%row) {shape = [100000, 3]} : f32[100000, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "fold-large-constant", case = "stays: the operand is computed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "row"} : f32[1, 3]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT]]) {shape = [100000, 3]} : f32[100000, 3]
// CHECK-NEXT:  onnx.Output(%[[EXPAND]]) {name = "y"}
builtin.module attributes {rewrite = "fold-large-constant", case = "stays: the operand is computed"} {
  %row = onnx.Input() {name = "row"} : f32[1, 3]
  %y = onnx.Expand(%row) {shape = [100000, 3]} : f32[100000, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "constant-operand-made-live", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[INPUT]]) {max = 4.0, min = 4.0} : f32[2, 3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[CLIP]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "constant-operand-made-live", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
  %2 = onnx.Mul(%0, %1) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "constant-operand-made-live", case = "stays: an operand of the Mul is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "constant-operand-made-live", case = "stays: an operand of the Mul is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Input() {name = "w"} : f32[]
  %2 = onnx.Mul(%0, %1) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "constants-made-live", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 4, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[3, 1, 3, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 1, 144]} : f32[1, 1, 1, 144]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 1, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[PAD]]) {axis = 3, end = 2, start = 1, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD_2:.*]] = onnx.Pad(%[[SLICE_2]]) {mode = "constant", pads = [0, 0, 0, 0, 2, 0, 2, 0], value = 0.0} : f32[3, 1, 3, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[PAD_2]], %[[C]]) : f32[3, 1, 3, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[ADD]]) : f32[3, 4, 4, 1]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "constants-made-live", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 4, 3]
  %1 = onnx.Constant() {value = dense<f32[3, 1, 3, 1], [-0.8, 1.2, 1.1, 0.1, -0.5, 0.1, -0.9, 1.3, 0.1]>} : f32[3, 1, 3, 1]
  %2 = onnx.MatMul(%0, %1) : f32[3, 4, 4, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "constants-made-live", case = "stays: an operand of the MatMul is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4, 4, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3, 1, 3, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[INPUT_2]]) : f32[3, 4, 4, 1]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "constants-made-live", case = "stays: an operand of the MatMul is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4, 4, 3]
  %1 = onnx.Input() {name = "w"} : f32[3, 1, 3, 1]
  %2 = onnx.MatMul(%0, %1) : f32[3, 4, 4, 1]
  onnx.Output(%2) {name = "y"}
}
