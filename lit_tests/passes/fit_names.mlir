// RUN: onnxc-opt %s --split-input-file --target tf -p fit-names | filecheck %s

// CHECK-LABEL: pass = "fit-names", case = "fires: a name that is no identifier"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "input_0"} : f32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pass = "fit-names", case = "fires: a name that is no identifier"} {
  %x = onnx.Input() {name = "input:0"} : f32[2, 3]
  %y = onnx.Relu(%x) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "fit-names", case = "fires: names that differ only in case"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "X_"} : f32[2, 3]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[INPUT]], %[[INPUT_2]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[SUB]]) {name = "y"}
builtin.module attributes {pass = "fit-names", case = "fires: names that differ only in case"} {
  %x = onnx.Input() {name = "x"} : f32[2, 3]
  %X = onnx.Input() {name = "X"} : f32[2, 3]
  %y = onnx.Sub(%x, %X) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "fit-names", case = "stays: an identifier"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "input_0"} : f32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pass = "fit-names", case = "stays: an identifier"} {
  %x = onnx.Input() {name = "input_0"} : f32[2, 3]
  %y = onnx.Relu(%x) : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}
