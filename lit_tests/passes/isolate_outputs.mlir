// RUN: onnxc-opt %s --split-input-file --target opencv-dnn@4.4.0 -p isolate-outputs | filecheck %s

// CHECK-LABEL: pass = "isolate-outputs", case = "fires: an output that an op reads"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[RELU]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[IDENTITY:.*]] = onnx.Identity(%[[RELU]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[IDENTITY]]) {name = "a"}
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {pass = "isolate-outputs", case = "fires: an output that an op reads"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %a = onnx.Relu(%x) : f32[1, 2, 4, 4]
  %y = onnx.Tanh(%a) : f32[1, 2, 4, 4]
  onnx.Output(%a) {name = "a"}
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: pass = "isolate-outputs", case = "fires: an input that is an output"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[IDENTITY:.*]] = onnx.Identity(%[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[IDENTITY]]) {name = "x_out"}
builtin.module attributes {pass = "isolate-outputs", case = "fires: an input that is an output"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  onnx.Output(%x) {name = "x"}
}

// -----

// CHECK-LABEL: pass = "isolate-outputs", case = "stays: an output with its own node"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[INPUT]]) : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[RELU]]) {name = "y"}
builtin.module attributes {pass = "isolate-outputs", case = "stays: an output with its own node"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 4, 4]
  %y = onnx.Relu(%x) : f32[1, 2, 4, 4]
  onnx.Output(%y) {name = "y"}
}
