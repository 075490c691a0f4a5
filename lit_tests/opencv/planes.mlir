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
