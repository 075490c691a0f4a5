// RUN: onnxc-opt %s --split-input-file --target opencv-dnn@4.4.0 -p carry-as-float | filecheck %s

// CHECK-LABEL: pass = "carry-as-float", case = "fires: integers in, booleans out"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<i64>} : i64[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[GREATER:.*]] = onnx.Greater(%[[RETYPE]], %[[C]]) : bool[2, 3]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[GREATER]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {pass = "carry-as-float", case = "fires: integers in, booleans out"} {
  %x = onnx.Input() {name = "x"} : i64[2, 3]
  %zero = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
  %y = onnx.Greater(%x, %zero) : bool[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "carry-as-float", case = "stays: float32"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pass = "carry-as-float", case = "stays: float32"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %y = onnx.Relu(%x) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}
