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

// -----

// CHECK-LABEL: hazard = "attention-without-bias", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 2]
// CHECK:       %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK:       %[[MAT_MUL_2:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE_2:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 3, 1]} : f32[1, 2, 1, 2]
// CHECK:       %[[MAT_MUL_3:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE_3:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK-NEXT:  %[[MAT_MUL_4:.*]] = onnx.MatMul(%[[TRANSPOSE]], %[[TRANSPOSE_2]]) : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[MAT_MUL_4]], %{{.*}}) : f32[1, 2, 2, 2]
// CHECK:       %[[SOFTMAX:.*]] = onnx.Softmax(%{{.*}}) {axis = 3} : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[MAT_MUL_5:.*]] = onnx.MatMul(%[[SOFTMAX]], %[[TRANSPOSE_3]]) : f32[1, 2, 2, 1]
// CHECK-NEXT:  %[[TRANSPOSE_4:.*]] = onnx.Transpose(%[[MAT_MUL_5]]) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {hazard = "attention-without-bias", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 2]
  %two = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %wq = onnx.Constant() {value = dense<f32[2, 2], [1.0, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pq = onnx.MatMul(%x, %wq) : f32[1, 2, 2]
  %hq = onnx.Reshape(%pq) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %q = onnx.Transpose(%hq) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %wk = onnx.Constant() {value = dense<f32[2, 2], [1.1, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pk = onnx.MatMul(%x, %wk) : f32[1, 2, 2]
  %hk = onnx.Reshape(%pk) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %k = onnx.Transpose(%hk) {perm = [0, 2, 3, 1]} : f32[1, 2, 1, 2]
  %wv = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pv = onnx.MatMul(%x, %wv) : f32[1, 2, 2]
  %hv = onnx.Reshape(%pv) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %v = onnx.Transpose(%hv) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %scores = onnx.MatMul(%q, %k) : f32[1, 2, 2, 2]
  %scaled = onnx.Div(%scores, %two) : f32[1, 2, 2, 2]
  %shares = onnx.Softmax(%scaled) {axis = 3} : f32[1, 2, 2, 2]
  %heads = onnx.MatMul(%shares, %v) : f32[1, 2, 2, 1]
  %tokens = onnx.Transpose(%heads) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %y = onnx.Reshape(%tokens) {shape = [1, 2, 2]} : f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: hazard = "attention-without-bias", case = "stays: it has biases"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 2]
// CHECK:       %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MAT_MUL]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK:       %[[MAT_MUL_2:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[MAT_MUL_2]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE_2:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 3, 1]} : f32[1, 2, 1, 2]
// CHECK:       %[[MAT_MUL_3:.*]] = onnx.MatMul(%[[INPUT]], %{{.*}}) : f32[1, 2, 2]
// CHECK-NEXT:  %[[ADD_3:.*]] = onnx.Add(%[[MAT_MUL_3]], %{{.*}}) : f32[1, 2, 2]
// CHECK:       %[[TRANSPOSE_3:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK-NEXT:  %[[MAT_MUL_4:.*]] = onnx.MatMul(%[[TRANSPOSE]], %[[TRANSPOSE_2]]) : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[DIV:.*]] = onnx.Div(%[[MAT_MUL_4]], %{{.*}}) : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[DIV]]) {axis = 3} : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[MAT_MUL_5:.*]] = onnx.MatMul(%[[SOFTMAX]], %[[TRANSPOSE_3]]) : f32[1, 2, 2, 1]
// CHECK-NEXT:  %[[TRANSPOSE_4:.*]] = onnx.Transpose(%[[MAT_MUL_5]]) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {hazard = "attention-without-bias", case = "stays: it has biases"} {
  %x = onnx.Input() {name = "x"} : f32[1, 2, 2]
  %two = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
  %bias = onnx.Constant() {value = dense<f32[2], [0.5, -0.5]>} : f32[2]
  %wq = onnx.Constant() {value = dense<f32[2, 2], [1.0, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pq = onnx.MatMul(%x, %wq) : f32[1, 2, 2]
  %bq = onnx.Add(%pq, %bias) : f32[1, 2, 2]
  %hq = onnx.Reshape(%bq) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %q = onnx.Transpose(%hq) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %wk = onnx.Constant() {value = dense<f32[2, 2], [1.1, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pk = onnx.MatMul(%x, %wk) : f32[1, 2, 2]
  %bk = onnx.Add(%pk, %bias) : f32[1, 2, 2]
  %hk = onnx.Reshape(%bk) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %k = onnx.Transpose(%hk) {perm = [0, 2, 3, 1]} : f32[1, 2, 1, 2]
  %wv = onnx.Constant() {value = dense<f32[2, 2], [1.2, 0.8, -0.6, 0.5]>} : f32[2, 2]
  %pv = onnx.MatMul(%x, %wv) : f32[1, 2, 2]
  %bv = onnx.Add(%pv, %bias) : f32[1, 2, 2]
  %hv = onnx.Reshape(%bv) {shape = [1, 2, 2, 1]} : f32[1, 2, 2, 1]
  %v = onnx.Transpose(%hv) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %scores = onnx.MatMul(%q, %k) : f32[1, 2, 2, 2]
  %scaled = onnx.Div(%scores, %two) : f32[1, 2, 2, 2]
  %shares = onnx.Softmax(%scaled) {axis = 3} : f32[1, 2, 2, 2]
  %heads = onnx.MatMul(%shares, %v) : f32[1, 2, 2, 1]
  %tokens = onnx.Transpose(%heads) {perm = [0, 2, 1, 3]} : f32[1, 2, 2, 1]
  %y = onnx.Reshape(%tokens) {shape = [1, 2, 2]} : f32[1, 2, 2]
  onnx.Output(%y) {name = "y"}
}
