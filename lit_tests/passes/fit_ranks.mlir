// RUN: onnxc-opt %s --split-input-file --target opencv-dnn@4.4.0 -p fit-ranks | filecheck %s

// CHECK-LABEL: pass = "fit-ranks", case = "fires: rank 1"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 5]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [5]} : f32[5]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[RESHAPE]]) : f32[5]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[RELU]]) {shape = [1, 5]} : f32[1, 5]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {pass = "fit-ranks", case = "fires: rank 1"} {
  %x = onnx.Input() {name = "x"} : f32[5]
  %y = onnx.Relu(%x) : f32[5]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "fit-ranks", case = "fires: a scalar"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = []} : f32[]
// CHECK-NEXT:  %[[EXP:.*]] = onnx.Exp(%[[RESHAPE]]) : f32[]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[EXP]]) {shape = [1, 1]} : f32[1, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {pass = "fit-ranks", case = "fires: a scalar"} {
  %x = onnx.Input() {name = "x"} : f32[]
  %y = onnx.Exp(%x) : f32[]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "fit-ranks", case = "stays: rank 4"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pass = "fit-ranks", case = "stays: rank 4"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.Relu(%x) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}
