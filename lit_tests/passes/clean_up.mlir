// RUN: onnxc-opt %s --split-input-file --target opencv-dnn@4.4.0 -p clean-up | filecheck %s

// CHECK-LABEL: pass = "clean-up", case = "fires: Reshapes cancel"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pass = "clean-up", case = "fires: Reshapes cancel"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Reshape(%x) {shape = [1, 32]} : f32[1, 32]
  %b = onnx.Reshape(%a) {shape = [1, 2, 4, 4]} : f32[1, 2, 4, 4]
  %y = onnx.Relu(%b) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "clean-up", case = "stays: nothing is left over"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[SIGMOID]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {pass = "clean-up", case = "stays: nothing is left over"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Sigmoid(%x) : f32[1, 2, 4, 4]
  %y = onnx.Mul(%x, %a) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}
