// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "fold-step-into-layer", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[5, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[3], [-0.4, -2.2, 0.7]>} : f32[3]
// CHECK-NEXT:  %[[GEMM:.*]] = onnx.Gemm(%[[INPUT]], %[[C]], %[[C_2]]) {alpha = 1.0, beta = 1.0, transA = 0, transB = 0} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[GEMM]]) {name = "y"}
builtin.module attributes {rewrite = "fold-step-into-layer", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 5]
  %1 = onnx.Constant() {value = dense<f32[5, 3], [-0.1, -1.0, 1.2, -0.1, -0.2, -0.9, 1.1, 2.3, 0.5, 0.5, -0.7, -1.0, 1.8, -1.1, 1.0]>} : f32[5, 3]
  %2 = onnx.MatMul(%0, %1) : f32[2, 3]
  %3 = onnx.Constant() {value = dense<f32[1, 3], [-0.4, -2.2, 0.7]>} : f32[1, 3]
  %4 = onnx.Add(%2, %3) : f32[2, 3]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "fold-step-into-layer", case = "stays: the MatMul has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[5, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 3], [-0.4, -2.2, 0.7]>} : f32[1, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MAT_MUL]], %[[C_2]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y1"}
builtin.module attributes {rewrite = "fold-step-into-layer", case = "stays: the MatMul has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 5]
  %1 = onnx.Constant() {value = dense<f32[5, 3], [-0.1, -1.0, 1.2, -0.1, -0.2, -0.9, 1.1, 2.3, 0.5, 0.5, -0.7, -1.0, 1.8, -1.1, 1.0]>} : f32[5, 3]
  %2 = onnx.MatMul(%0, %1) : f32[2, 3]
  %3 = onnx.Constant() {value = dense<f32[1, 3], [-0.4, -2.2, 0.7]>} : f32[1, 3]
  %4 = onnx.Add(%2, %3) : f32[2, 3]
  onnx.Output(%4) {name = "y0"}
  onnx.Output(%2) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "fold-batch-norm-into-layer", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 5, 2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 5, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [-0.1050{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]], %[[C_2]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[6, 1, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "fold-batch-norm-into-layer", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 5, 2, 3]
  %1 = onnx.Constant() {value = dense<f32[1, 5, 1, 1], [0.1, 0.1, -0.1, 0.1, 0.1]>} : f32[1, 5, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[1], [0.053268533]>} : f32[1]
  %3 = onnx.Conv(%0, %1, %2) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[6, 1, 2, 3]
  %4 = onnx.Constant() {value = dense<f32[1], [0.32112685]>} : f32[1]
  %5 = onnx.Constant() {value = dense<f32[1], [0.09541562]>} : f32[1]
  %6 = onnx.Constant() {value = dense<f32[1], [0.7487686]>} : f32[1]
  %7 = onnx.Constant() {value = dense<f32[1], [1.2415884]>} : f32[1]
  %8 = onnx.BatchNormalization(%3, %4, %5, %6, %7) {epsilon = 9.999999747378752e-06} : f32[6, 1, 2, 3]
  onnx.Output(%8) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "fold-batch-norm-into-layer", case = "stays: the Conv has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 5, 2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 5, 1, 1], [0.1, 0.1, -0.1, 0.1, 0.1]>} : f32[1, 5, 1, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [0.0532{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]], %[[C_2]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[6, 1, 2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[1], [0.3211{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[1], [0.0954{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[C_5:.*]] = onnx.Constant() {value = dense<f32[1], [0.7487{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[C_6:.*]] = onnx.Constant() {value = dense<f32[1], [1.2415{{[0-9]*}}]>} : f32[1]
// CHECK-NEXT:  %[[BATCH_NORMALIZATION:.*]] = onnx.BatchNormalization(%[[CONV]], %[[C_3]], %[[C_4]], %[[C_5]], %[[C_6]]) {epsilon = 9.999999747378752e-06} : f32[6, 1, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[BATCH_NORMALIZATION]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y1"}
builtin.module attributes {rewrite = "fold-batch-norm-into-layer", case = "stays: the Conv has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 5, 2, 3]
  %1 = onnx.Constant() {value = dense<f32[1, 5, 1, 1], [0.1, 0.1, -0.1, 0.1, 0.1]>} : f32[1, 5, 1, 1]
  %2 = onnx.Constant() {value = dense<f32[1], [0.053268533]>} : f32[1]
  %3 = onnx.Conv(%0, %1, %2) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[6, 1, 2, 3]
  %4 = onnx.Constant() {value = dense<f32[1], [0.32112685]>} : f32[1]
  %5 = onnx.Constant() {value = dense<f32[1], [0.09541562]>} : f32[1]
  %6 = onnx.Constant() {value = dense<f32[1], [0.7487686]>} : f32[1]
  %7 = onnx.Constant() {value = dense<f32[1], [1.2415884]>} : f32[1]
  %8 = onnx.BatchNormalization(%3, %4, %5, %6, %7) {epsilon = 9.999999747378752e-06} : f32[6, 1, 2, 3]
  onnx.Output(%8) {name = "y0"}
  onnx.Output(%3) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "lift-step-to-layer", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 15, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 4, 1], [-0.1, 0.3, -2.3, -0.4]>} : f32[1, 1, 4, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[1, 1, 15, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [0.5937{{[0-9]*}}]>} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MAT_MUL]], %[[C_2]]) : f32[1, 1, 15, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[ADD]]) {shape = [1, 3, 5, 1]} : f32[1, 3, 5, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "lift-step-to-layer", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 15, 4]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 4, 1], [-0.1, 0.3, -2.3, -0.4]>} : f32[1, 1, 4, 1]
  %2 = onnx.MatMul(%0, %1) : f32[1, 1, 15, 1]
  %3 = onnx.Reshape(%2) {shape = [1, 3, 5, 1]} : f32[1, 3, 5, 1]
  %4 = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [0.59373456]>} : f32[1, 1, 1, 1]
  %5 = onnx.Add(%3, %4) : f32[1, 3, 5, 1]
  onnx.Output(%5) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "lift-step-to-layer", case = "stays: the Reshape has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 15, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 4, 1], [-0.1, 0.3, -2.3, -0.4]>} : f32[1, 1, 4, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[1, 1, 15, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [1, 3, 5, 1]} : f32[1, 3, 5, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [0.5937{{[0-9]*}}]>} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[C_2]]) : f32[1, 3, 5, 1]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y1"}
builtin.module attributes {rewrite = "lift-step-to-layer", case = "stays: the Reshape has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 15, 4]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 4, 1], [-0.1, 0.3, -2.3, -0.4]>} : f32[1, 1, 4, 1]
  %2 = onnx.MatMul(%0, %1) : f32[1, 1, 15, 1]
  %3 = onnx.Reshape(%2) {shape = [1, 3, 5, 1]} : f32[1, 3, 5, 1]
  %4 = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [0.59373456]>} : f32[1, 1, 1, 1]
  %5 = onnx.Add(%3, %4) : f32[1, 3, 5, 1]
  onnx.Output(%5) {name = "y0"}
  onnx.Output(%3) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "fold-input-scale-into-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[4, 2, 2, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 2, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 4, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "fold-input-scale-into-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[4, 1, 1], [0.4, 0.2, 0.3, -0.4]>} : f32[4, 1, 1]
  %2 = onnx.Mul(%0, %1) : f32[2, 4, 3, 4]
  %3 = onnx.Constant() {value = dense<f32[4, 2, 2, 2], [1.9, -0.8, -1.3, 0.7, -0.5, -0.9, -0.3, -0.3, 0.8, -0.9, -2.4, -0.1, -0.1, 1.7, 0.4, -1.1, 0.6, -1.6, -1.0, -0.2, -0.1, 0.2, -0.6, -0.6, -0.3, 0.2, 0.5, -0.4, 0.2, -0.6, 1.4, 0.3]>} : f32[4, 2, 2, 2]
  %4 = onnx.Conv(%2, %3) {dilations = [1, 1], group = 2, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 4, 2, 3]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "fold-input-scale-into-conv", case = "stays: the Mul has another reader"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[4, 1, 1], [0.4, 0.2, 0.3, -0.4]>} : f32[4, 1, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[2, 4, 3, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[4, 2, 2, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[MUL]], %[[C_2]]) {dilations = [1, 1], group = 2, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 4, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y1"}
builtin.module attributes {rewrite = "fold-input-scale-into-conv", case = "stays: the Mul has another reader"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[4, 1, 1], [0.4, 0.2, 0.3, -0.4]>} : f32[4, 1, 1]
  %2 = onnx.Mul(%0, %1) : f32[2, 4, 3, 4]
  %3 = onnx.Constant() {value = dense<f32[4, 2, 2, 2], [1.9, -0.8, -1.3, 0.7, -0.5, -0.9, -0.3, -0.3, 0.8, -0.9, -2.4, -0.1, -0.1, 1.7, 0.4, -1.1, 0.6, -1.6, -1.0, -0.2, -0.1, 0.2, -0.6, -0.6, -0.3, 0.2, 0.5, -0.4, 0.2, -0.6, 1.4, 0.3]>} : f32[4, 2, 2, 2]
  %4 = onnx.Conv(%2, %3) {dilations = [1, 1], group = 2, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 4, 2, 3]
  onnx.Output(%4) {name = "y0"}
  onnx.Output(%2) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "fold-pad-into-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 2, 2], [0.2, 0.2, 0.2, 0.2]>} : f32[1, 1, 2, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [2, 2], group = 1, pads = [1, 1, 1, 1], strides = [1, 1]} : f32[1, 1, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "fold-pad-into-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
  %1 = onnx.Pad(%0) {mode = "constant", pads = [0, 0, 1, 1, 0, 0, 1, 1], value = 0.0} : f32[1, 1, 5, 5]
  %2 = onnx.Constant() {value = dense<f32[1, 1, 2, 2], [0.2, 0.2, 0.2, 0.2]>} : f32[1, 1, 2, 2]
  %3 = onnx.Conv(%1, %2) {dilations = [2, 2], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 3, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "fold-pad-into-conv", case = "stays: the Pad has value = 1.0"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 1, 1, 0, 0, 1, 1], value = 1.0} : f32[1, 1, 5, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 2, 2], [0.2, 0.2, 0.2, 0.2]>} : f32[1, 1, 2, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[PAD]], %[[C]]) {dilations = [2, 2], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "fold-pad-into-conv", case = "stays: the Pad has value = 1.0"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
  %1 = onnx.Pad(%0) {mode = "constant", pads = [0, 0, 1, 1, 0, 0, 1, 1], value = 1.0} : f32[1, 1, 5, 5]
  %2 = onnx.Constant() {value = dense<f32[1, 1, 2, 2], [0.2, 0.2, 0.2, 0.2]>} : f32[1, 1, 2, 2]
  %3 = onnx.Conv(%1, %2) {dilations = [2, 2], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 3, 3]
  onnx.Output(%3) {name = "y"}
}
