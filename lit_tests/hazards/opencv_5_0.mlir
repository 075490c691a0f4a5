// RUN: onnxc-opt %s --split-input-file --target opencv-dnn@5.0.0 -p separate-hazards | filecheck %s

// CHECK-LABEL: hazard = "norm-in-computed-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[INPUT_2]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CONV]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[BATCH_NORMALIZATION:.*]] = onnx.BatchNormalization(%[[RESHAPE]], %[[C]], %[[C]], %[[C]], %[[C]]) {epsilon = 0.001} : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[BATCH_NORMALIZATION]]) {name = "y"}
builtin.module attributes {hazard = "norm-in-computed-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 2, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
  %3 = onnx.Conv(%0, %1, %2) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
  %4 = onnx.BatchNormalization(%3, %2, %2, %2, %2) {epsilon = 0.001} : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "norm-in-computed-conv", case = "stays: the weights are constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]], %[[C_2]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[BATCH_NORMALIZATION:.*]] = onnx.BatchNormalization(%[[CONV]], %[[C_2]], %[[C_2]], %[[C_2]], %[[C_2]]) {epsilon = 0.001} : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[BATCH_NORMALIZATION]]) {name = "y"}
builtin.module attributes {hazard = "norm-in-computed-conv", case = "stays: the weights are constant"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
  %3 = onnx.Conv(%0, %1, %2) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
  %4 = onnx.BatchNormalization(%3, %2, %2, %2, %2) {epsilon = 0.001} : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "norm-before-activation", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[SIGMOID:.*]] = onnx.Sigmoid(%[[CONV]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SIGMOID]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[BATCH_NORMALIZATION:.*]] = onnx.BatchNormalization(%[[RESHAPE]], %[[C_2]], %[[C_2]], %[[C_2]], %[[C_2]]) {epsilon = 0.001} : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[BATCH_NORMALIZATION]]) {name = "y"}
builtin.module attributes {hazard = "norm-before-activation", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
  %3 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
  %4 = onnx.Sigmoid(%3) : f32[1, 2, 3, 4]
  %5 = onnx.BatchNormalization(%4, %2, %2, %2, %2) {epsilon = 0.001} : f32[1, 2, 3, 4]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "norm-before-activation", case = "stays: after a Relu"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[CONV]]) : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[BATCH_NORMALIZATION:.*]] = onnx.BatchNormalization(%[[RELU]], %[[C_2]], %[[C_2]], %[[C_2]], %[[C_2]]) {epsilon = 0.001} : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[BATCH_NORMALIZATION]]) {name = "y"}
builtin.module attributes {hazard = "norm-before-activation", case = "stays: after a Relu"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[2], [0.5, 1.5]>} : f32[2]
  %3 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 4]
  %4 = onnx.Relu(%3) : f32[1, 2, 3, 4]
  %5 = onnx.BatchNormalization(%4, %2, %2, %2, %2) {epsilon = 0.001} : f32[1, 2, 3, 4]
  onnx.Output(%5) {name = "y"}
}
