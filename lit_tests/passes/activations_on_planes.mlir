// RUN: onnxc-opt %s --split-input-file --target opencv-dnn@4.14.0 -p activations-on-planes | filecheck %s

// CHECK-LABEL: pass = "activations-on-planes", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[64, 128]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 64, 128]} : f32[1, 1, 64, 128]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[RESHAPE]]) : f32[1, 1, 64, 128]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SIGMOID]], %[[RESHAPE]]) : f32[1, 1, 64, 128]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[MUL]]) {shape = [64, 128]} : f32[64, 128]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {pass = "activations-on-planes", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[64, 128]
  %a = onnx.Sigmoid(%x) : f32[64, 128]
  %y = onnx.Mul(%a, %x) : f32[64, 128]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "activations-on-planes", case = "stays: it has planes"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 64, 128]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[INPUT]]) : f32[1, 64, 128]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SIGMOID]], %[[INPUT]]) : f32[1, 64, 128]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {pass = "activations-on-planes", case = "stays: it has planes"} {
  %x = onnx.Input() {name = "x"} : f32[1, 64, 128]
  %a = onnx.Sigmoid(%x) : f32[1, 64, 128]
  %y = onnx.Mul(%a, %x) : f32[1, 64, 128]
  onnx.Output(%y) {name = "y"}
}
