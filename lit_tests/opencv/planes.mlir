// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "matrix-as-one-plane", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[64, 128]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 64, 128]} : f32[1, 1, 64, 128]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[RESHAPE]]) : f32[1, 1, 64, 128]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 64, 128]} : f32[1, 1, 64, 128]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SIGMOID]], %[[RESHAPE_2]]) : f32[1, 1, 64, 128]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[MUL]]) {shape = [64, 128]} : f32[64, 128]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "matrix-as-one-plane", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[64, 128]
  %a = onnx.Sigmoid(%x) : f32[64, 128]
  %y = onnx.Mul(%a, %x) : f32[64, 128]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matrix-as-one-plane", case = "stays: it is small"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[64, 127]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[INPUT]]) : f32[64, 127]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SIGMOID]], %[[INPUT]]) : f32[64, 127]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "matrix-as-one-plane", case = "stays: it is small"} {
  %x = onnx.Input() {name = "x"} : f32[64, 127]
  %a = onnx.Sigmoid(%x) : f32[64, 127]
  %y = onnx.Mul(%a, %x) : f32[64, 127]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matrix-as-one-plane", case = "fires: free rows stay the first axis"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[rows, 512]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [dim<rows>, 1, 1, 512]} : f32[rows, 1, 1, 512]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[RESHAPE]]) : f32[rows, 1, 1, 512]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[SIGMOID]]) {shape = [dim<rows>, 512]} : f32[rows, 512]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "matrix-as-one-plane", case = "fires: free rows stay the first axis"} {
  %x = onnx.Input() {name = "x"} : f32[rows, 512]
  %y = onnx.Sigmoid(%x) : f32[rows, 512]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "transpose-as-image", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, length, 32]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [dim<batch>, dim<length>, 1, 32]} : f32[batch, length, 1, 32]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 3, 2, 1]} : f32[batch, 32, 1, length]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [dim<batch>, 32, dim<length>]} : f32[batch, 32, length]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "transpose-as-image", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[batch, length, 32]
  %y = onnx.Transpose(%x) {perm = [0, 2, 1]} : f32[batch, 32, length]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "transpose-as-image", case = "fires: a matrix"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[64, 128]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [64, 1, 1, 128]} : f32[64, 1, 1, 128]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [3, 1, 2, 0]} : f32[128, 1, 1, 64]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [128, 64]} : f32[128, 64]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "transpose-as-image", case = "fires: a matrix"} {
  %x = onnx.Input() {name = "x"} : f32[64, 128]
  %y = onnx.Transpose(%x) {perm = [1, 0]} : f32[128, 64]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "transpose-as-image", case = "stays: it is small"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, 8, 32]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1]} : f32[batch, 32, 8]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "transpose-as-image", case = "stays: it is small"} {
  %x = onnx.Input() {name = "x"} : f32[batch, 8, 32]
  %y = onnx.Transpose(%x) {perm = [0, 2, 1]} : f32[batch, 32, 8]
  onnx.Output(%y) {name = "y"}
}
