// RUN: onnxc-opt %s --split-input-file --target opencv-dnn@4.7.0 -p separate-hazards | filecheck %s

// CHECK-LABEL: hazard = "residual-overwritten", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CONV]]) {shape = [1, 2, 3, 3]} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[INPUT]]) : f32[1, 2, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "residual-overwritten", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %c = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 3]
  %y = onnx.Add(%c, %x) : f32[1, 2, 3, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "residual-overwritten", case = "stays: nothing else reads the residual"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CONV]], %[[TANH]]) : f32[1, 2, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "residual-overwritten", case = "stays: nothing else reads the residual"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %r = onnx.Tanh(%x) : f32[1, 2, 3, 3]
  %c = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 3]
  %y = onnx.Add(%c, %r) : f32[1, 2, 3, 3]
  onnx.Output(%y) {name = "y"}
}
