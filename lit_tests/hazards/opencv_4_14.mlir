// RUN: onnxc-opt %s --split-input-file --target opencv-dnn@4.14.0 -p separate-hazards | filecheck %s

// CHECK-LABEL: hazard = "false-bias", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[4, 1], [1.2, 0.8, 0.6, 0.5]>} : f32[4, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[3, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [3, 1]} : f32[3, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[C_2]]) : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "false-bias", case = "fires", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4]
  %1 = onnx.Constant() {value = dense<f32[4, 1], [1.2, 0.8, 0.6, 0.5]>} : f32[4, 1]
  %2 = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
  %3 = onnx.MatMul(%0, %1) : f32[3, 1]
  %4 = onnx.Add(%3, %2) : f32[3, 2]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "false-bias", case = "stays: the bias fits"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[4, 2], [0.7, 1.4, 1.2, 0.9, 0.6, 0.9, 1.5, 0.6]>} : f32[4, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[3, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MAT_MUL]], %[[C_2]]) : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "false-bias", case = "stays: the bias fits", floats = "0.1 to 4"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4]
  %1 = onnx.Constant() {value = dense<f32[4, 2], [0.7, 1.4, 1.2, 0.9, 0.6, 0.9, 1.5, 0.6]>} : f32[4, 2]
  %2 = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
  %3 = onnx.MatMul(%0, %1) : f32[3, 2]
  %4 = onnx.Add(%3, %2) : f32[3, 2]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "residual-in-parts", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "p"} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT_2]]) : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[TANH]], %[[TANH]]) {axis = 1} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[CONV]]) {shape = [1, 2, 3, 3]} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[CONCAT]]) : f32[1, 2, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "residual-in-parts", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %p = onnx.Input() {name = "p"} : f32[1, 1, 3, 3]
  %q = onnx.Tanh(%p) : f32[1, 1, 3, 3]
  %r = onnx.Concat(%q, %q) {axis = 1} : f32[1, 2, 3, 3]
  %c = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 3]
  %y = onnx.Add(%c, %r) : f32[1, 2, 3, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "residual-in-parts", case = "stays: one layer wrote it"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CONV]], %[[TANH]]) : f32[1, 2, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "residual-in-parts", case = "stays: one layer wrote it"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 3, 3]
  %w = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [0.5, -1.0, 2.0, 0.25]>} : f32[2, 2, 1, 1]
  %r = onnx.Tanh(%x) : f32[1, 2, 3, 3]
  %c = onnx.Conv(%x, %w) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, 3]
  %y = onnx.Add(%c, %r) : f32[1, 2, 3, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "residual-at-first-sizes", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, h, w]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[GLOBAL_AVERAGE_POOL:.*]] = onnx.GlobalAveragePool(%[[INPUT]]) : f32[1, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, h, w]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[CONV]]) {perm = [0, 1, 2, 3]} : f32[1, 2, h, w]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[TRANSPOSE]], %[[GLOBAL_AVERAGE_POOL]]) : f32[1, 2, h, w]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "residual-at-first-sizes", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, h, w]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.GlobalAveragePool(%0) : f32[1, 2, 1, 1]
  %3 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, h, w]
  %4 = onnx.Add(%3, %2) : f32[1, 2, h, w]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "residual-at-first-sizes", case = "stays: it broadcasts at every size"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, w]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[GLOBAL_AVERAGE_POOL:.*]] = onnx.GlobalAveragePool(%[[INPUT]]) : f32[1, 2, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, w]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CONV]], %[[GLOBAL_AVERAGE_POOL]]) : f32[1, 2, 3, w]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {hazard = "residual-at-first-sizes", case = "stays: it broadcasts at every size"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, w]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.GlobalAveragePool(%0) : f32[1, 2, 1, 1]
  %3 = onnx.Conv(%0, %1) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 3, w]
  %4 = onnx.Add(%3, %2) : f32[1, 2, 3, w]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "norm-fused-again", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, 2, 3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[n, 2, 3, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[CONV_TRANSPOSE]]) {perm = [0, 1, 2, 3]} : f32[n, 2, 3, 3]
// CHECK-NEXT:  %[[BATCH_NORMALIZATION:.*]] = onnx.BatchNormalization(%[[TRANSPOSE]], %[[C_2]], %[[C_2]], %[[C_2]], %[[C_2]]) {epsilon = 0.001} : f32[n, 2, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[BATCH_NORMALIZATION]]) {name = "y"}
builtin.module attributes {hazard = "norm-fused-again", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[n, 2, 3, 3]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
  %3 = onnx.ConvTranspose(%0, %1) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[n, 2, 3, 3]
  %4 = onnx.BatchNormalization(%3, %2, %2, %2, %2) {epsilon = 0.001} : f32[n, 2, 3, 3]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "norm-fused-again", case = "stays: the sizes are fixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
// CHECK-NEXT:  %[[CONV_TRANSPOSE:.*]] = onnx.ConvTranspose(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 2, 3, 3]
// CHECK-NEXT:  %[[BATCH_NORMALIZATION:.*]] = onnx.BatchNormalization(%[[CONV_TRANSPOSE]], %[[C_2]], %[[C_2]], %[[C_2]], %[[C_2]]) {epsilon = 0.001} : f32[2, 2, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[BATCH_NORMALIZATION]]) {name = "y"}
builtin.module attributes {hazard = "norm-fused-again", case = "stays: the sizes are fixed"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 3, 3]
  %1 = onnx.Constant() {value = dense<f32[2, 2, 1, 1], [2.0, 1.2, 0.6, 0.8]>} : f32[2, 2, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[2], [0.9, 1.1]>} : f32[2]
  %3 = onnx.ConvTranspose(%0, %1) {dilations = [1, 1], group = 1, output_padding = [0, 0], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 2, 3, 3]
  %4 = onnx.BatchNormalization(%3, %2, %2, %2, %2) {epsilon = 0.001} : f32[2, 2, 3, 3]
  onnx.Output(%4) {name = "y"}
}
