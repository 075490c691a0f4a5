// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "raise-norm", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6, 3, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3, 1], [1.0, 1.0, 1.0]>} : f32[3, 1]
// CHECK-NEXT:  %[[RMS_NORMALIZATION:.*]] = onnx.RMSNormalization(%[[INPUT]], %[[C]]) {axis = 2, epsilon = 0.009999999776482582, stash_type = 1} : f32[1, 6, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[RMS_NORMALIZATION]]) {name = "y"}
builtin.module attributes {rewrite = "raise-norm", case = "fires", opset = "23"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6, 3, 1]
  %1 = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %2 = onnx.Pow(%0, %1) : f32[1, 6, 3, 1]
  %3 = onnx.ReduceMean(%2) {axes = [2, 3]} : f32[1, 6, 1, 1]
  %4 = onnx.Constant() {value = dense<f32[], [0.01]>} : f32[]
  %5 = onnx.Add(%3, %4) : f32[1, 6, 1, 1]
  %6 = onnx.Sqrt(%5) : f32[1, 6, 1, 1]
  %7 = onnx.Div(%0, %6) : f32[1, 6, 3, 1]
  onnx.Output(%7) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-norm", case = "stays: the Pow has another constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6, 3, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.25]>} : f32[]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[INPUT]], %[[C]]) : f32[1, 6, 3, 1]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[POW]]) {axes = [2, 3]} : f32[1, 6, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.01]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[REDUCE_MEAN]], %[[C_2]]) : f32[1, 6, 1, 1]
// CHECK-NEXT:  %[[SQRT:.*]] = onnx.Sqrt(%[[ADD]]) : f32[1, 6, 1, 1]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[INPUT]], %[[SQRT]]) : f32[1, 6, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[DIV]]) {name = "y"}
builtin.module attributes {rewrite = "raise-norm", case = "stays: the Pow has another constant"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6, 3, 1]
  %1 = onnx.Constant() {value = dense<f32[], [2.25]>} : f32[]
  %2 = onnx.Pow(%0, %1) : f32[1, 6, 3, 1]
  %3 = onnx.ReduceMean(%2) {axes = [2, 3]} : f32[1, 6, 1, 1]
  %4 = onnx.Constant() {value = dense<f32[], [0.01]>} : f32[]
  %5 = onnx.Add(%3, %4) : f32[1, 6, 1, 1]
  %6 = onnx.Sqrt(%5) : f32[1, 6, 1, 1]
  %7 = onnx.Div(%0, %6) : f32[1, 6, 3, 1]
  onnx.Output(%7) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-norm-parameter", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6, 3, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3, 1], [0.9933{{[0-9]*}}, 0.9933{{[0-9]*}}, 0.9933{{[0-9]*}}]>} : f32[3, 1]
// CHECK-NEXT:  %[[LAYER_NORMALIZATION:.*]] = onnx.LayerNormalization(%[[INPUT]], %[[C]]) {axis = 2, epsilon = 0.009999999776482582, stash_type = 1} : f32[1, 6, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[LAYER_NORMALIZATION]]) {name = "y"}
builtin.module attributes {rewrite = "raise-norm-parameter", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6, 3, 1]
  %1 = onnx.Constant() {value = dense<f32[3, 1], [1.0, 1.0, 1.0]>} : f32[3, 1]
  %2 = onnx.LayerNormalization(%0, %1) {axis = 2, epsilon = 0.009999999776482582, stash_type = 1} : f32[1, 6, 3, 1]
  %3 = onnx.Constant() {value = dense<f32[1], [0.99336594]>} : f32[1]
  %4 = onnx.Mul(%2, %3) : f32[1, 6, 3, 1]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "raise-norm-parameter", case = "stays: the LayerNormalization has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6, 3, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3, 1], [1.0, 1.0, 1.0]>} : f32[3, 1]
// CHECK-NEXT:  %[[LAYER_NORMALIZATION:.*]] = onnx.LayerNormalization(%[[INPUT]], %[[C]]) {axis = 2, epsilon = 0.009999999776482582, stash_type = 1} : f32[1, 6, 3, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [0.9933{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[LAYER_NORMALIZATION]], %[[C_2]]) : f32[1, 6, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[LAYER_NORMALIZATION]]) {name = "y1"}
builtin.module attributes {rewrite = "raise-norm-parameter", case = "stays: the LayerNormalization has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6, 3, 1]
  %1 = onnx.Constant() {value = dense<f32[3, 1], [1.0, 1.0, 1.0]>} : f32[3, 1]
  %2 = onnx.LayerNormalization(%0, %1) {axis = 2, epsilon = 0.009999999776482582, stash_type = 1} : f32[1, 6, 3, 1]
  %3 = onnx.Constant() {value = dense<f32[1], [0.99336594]>} : f32[1]
  %4 = onnx.Mul(%2, %3) : f32[1, 6, 3, 1]
  onnx.Output(%4) {name = "y0"}
  onnx.Output(%2) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "keep-width-through-group-norm", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, h, w]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [1.0, 0.5]>} : f32[2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 2, dim<2*h>, dim<w>]} : f32[1, 2, 2*h, w]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[RESHAPE]], %[[C]], %[[C]]) {epsilon = 0.125} : f32[1, 2, 2*h, w]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INSTANCE_NORMALIZATION]]) {shape = [1, 4, dim<h>, dim<w>]} : f32[1, 4, h, w]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "keep-width-through-group-norm", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 4, h, w]
  %flat = onnx.Reshape(%x) {shape = [1, 2, dim<2*h*w>]} : f32[1, 2, 2*h*w]
  %c = onnx.Constant() {value = dense<f32[2], [1.0, 0.5]>} : f32[2]
  %norm = onnx.InstanceNormalization(%flat, %c, %c) {epsilon = 0.125} : f32[1, 2, 2*h*w]
  %y = onnx.Reshape(%norm) {shape = [1, 4, dim<h>, dim<w>]} : f32[1, 4, h, w]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "keep-width-through-group-norm", case = "stays: the width is fixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, h, 5]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 2, dim<10*h>]} : f32[1, 2, 10*h]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2], [1.0, 0.5]>} : f32[2]
// CHECK-NEXT:  %[[INSTANCE_NORMALIZATION:.*]] = onnx.InstanceNormalization(%[[RESHAPE]], %[[C]], %[[C]]) {epsilon = 0.125} : f32[1, 2, 10*h]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INSTANCE_NORMALIZATION]]) {shape = [1, 4, dim<h>, 5]} : f32[1, 4, h, 5]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "keep-width-through-group-norm", case = "stays: the width is fixed"} {
  %x = onnx.Input() {name = "x"} : f32[1, 4, h, 5]
  %flat = onnx.Reshape(%x) {shape = [1, 2, dim<10*h>]} : f32[1, 2, 10*h]
  %c = onnx.Constant() {value = dense<f32[2], [1.0, 0.5]>} : f32[2]
  %norm = onnx.InstanceNormalization(%flat, %c, %c) {epsilon = 0.125} : f32[1, 2, 10*h]
  %y = onnx.Reshape(%norm) {shape = [1, 4, dim<h>, 5]} : f32[1, 4, h, 5]
  onnx.Output(%y) {name = "y"}
}
