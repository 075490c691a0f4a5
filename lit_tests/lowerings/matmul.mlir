// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "matmul-of-matrices", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 3]} : f32[1, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[RESHAPE]], %[[INPUT]]) : f32[1, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [3]} : f32[3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-of-matrices", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 3]
  %1 = onnx.Input() {name = "w"} : f32[3]
  %2 = onnx.MatMul(%1, %0) : f32[3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-of-matrices", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 4, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[INPUT_2]]) : f32[2, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-of-matrices", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 4, 1]
  %2 = onnx.MatMul(%0, %1) : f32[2, 1, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-as-gemm", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 2], [1.0, 1.0]>} : f32[1, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [6, 2]} : f32[6, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1], [0.0]>} : f32[1]
// CHECK-NEXT:  %[[GEMM:.*]] = onnx.Gemm(%[[RESHAPE]], %[[C]], %[[C_2]]) {alpha = 1.0, beta = 1.0, transA = 0, transB = 1} : f32[6, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[GEMM]]) {shape = [3, 2, 1]} : f32[3, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-as-gemm", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 1], [1.0, 1.0]>} : f32[2, 1]
  %2 = onnx.MatMul(%0, %1) : f32[3, 2, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-as-gemm", case = "stays: an operand of the MatMul is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[INPUT_2]]) : f32[3, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-as-gemm", case = "stays: an operand of the MatMul is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 2]
  %1 = onnx.Input() {name = "w"} : f32[2, 1]
  %2 = onnx.MatMul(%0, %1) : f32[3, 2, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-of-equal-batches", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[4, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 3, 4]} : f32[1, 1, 3, 4]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 1, 4, 3]} : f32[1, 1, 4, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[RESHAPE]], %[[RESHAPE_2]]) : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [3, 3]} : f32[3, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-of-equal-batches", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 4]
  %1 = onnx.Input() {name = "w"} : f32[4, 3]
  %2 = onnx.MatMul(%0, %1) : f32[3, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-of-equal-batches", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 6, 5]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 1, 3, 6]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[C]], %[[INPUT]]) : f32[1, 1, 3, 5]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-of-equal-batches", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 6, 5]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 3, 6], [-0.65654415, 0.83805066, 0.015545243, 0.7738013, 1.8123522, -0.015379925, 0.8226872, -0.028800301, 0.031031545, -0.89475226, -0.19068931, -0.29614565, 0.0693576, 1.5606545, -0.6179688, 1.4139103, 0.8800372, -0.40925235]>} : f32[1, 1, 3, 6]
  %2 = onnx.MatMul(%1, %0) : f32[1, 1, 3, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-as-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 1, 1, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 1, 1], [-0.7695{{[0-9]*}}]>} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[6, 1, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-as-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 1, 1, 3]
  %1 = onnx.Constant() {value = dense<f32[1, 1], [-0.7695544]>} : f32[1, 1]
  %2 = onnx.MatMul(%1, %0) : f32[6, 1, 1, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-as-conv", case = "stays: an operand of the MatMul is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 1, 1, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT_2]], %[[INPUT]]) : f32[6, 1, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-as-conv", case = "stays: an operand of the MatMul is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 1, 1, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 1]
  %2 = onnx.MatMul(%1, %0) : f32[6, 1, 1, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-transposed", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 1, 1, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 1, 3, 2]} : f32[6, 1, 3, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1], [-0.7695{{[0-9]*}}]>} : f32[1, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[TRANSPOSE]], %[[C]]) : f32[6, 1, 3, 1]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[MAT_MUL]]) {perm = [0, 1, 3, 2]} : f32[6, 1, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-transposed", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 1, 1, 3]
  %1 = onnx.Constant() {value = dense<f32[1, 1], [-0.7695544]>} : f32[1, 1]
  %2 = onnx.MatMul(%1, %0) : f32[6, 1, 1, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-transposed", case = "stays: an operand of the MatMul is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 1, 1, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT_2]], %[[INPUT]]) : f32[6, 1, 1, 3]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-transposed", case = "stays: an operand of the MatMul is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 1, 1, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 1]
  %2 = onnx.MatMul(%1, %0) : f32[6, 1, 1, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-as-sum-of-products", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 6]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [1, 0]} : f32[3, 6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [1, 3, 6]} : f32[1, 3, 6]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 1, 6]} : f32[1, 1, 6]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE_2]], %[[RESHAPE]]) : f32[1, 3, 6]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[MUL]]) {axes = [2]} : f32[1, 3, 1]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[REDUCE_SUM]]) {shape = [1, 3]} : f32[1, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-as-sum-of-products", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[6, 3]
  %1 = onnx.Input() {name = "w"} : f32[1, 6]
  %2 = onnx.MatMul(%1, %0) : f32[1, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "matmul-as-sum-of-products", case = "stays: it is itself a sum"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 5], [1.0, 1.0, 1.0, 1.0, 1.0]>} : f32[1, 5]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[2, 5]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "matmul-as-sum-of-products", case = "stays: it is itself a sum"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 1]
  %1 = onnx.Constant() {value = dense<f32[1, 5], [1.0, 1.0, 1.0, 1.0, 1.0]>} : f32[1, 5]
  %2 = onnx.MatMul(%0, %1) : f32[2, 5]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gemm-as-linear", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3, 2], [1.4, 1.3, 0.7, 0.7, -0.3, 0.8]>} : f32[3, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[3], [-0.2, 1.0, 5.6]>} : f32[3]
// CHECK-NEXT:  %[[GEMM:.*]] = onnx.Gemm(%[[INPUT]], %[[C]], %[[C_2]]) {alpha = 1.0, beta = 1.0, transA = 0, transB = 1} : f32[1, 3]
// CHECK-NEXT:  onnx.Output(%[[GEMM]]) {name = "y"}
builtin.module attributes {rewrite = "gemm-as-linear", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2]
  %1 = onnx.Constant() {value = dense<f32[2, 3], [1.4, 0.7, -0.3, 1.3, 0.7, 0.8]>} : f32[2, 3]
  %2 = onnx.Constant() {value = dense<f32[1, 3], [-0.1, 0.5, 2.8]>} : f32[1, 3]
  %3 = onnx.Gemm(%0, %1, %2) {alpha = 1.0, beta = 2.0, transA = 0, transB = 0} : f32[1, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gemm-as-linear", case = "stays: an operand of the Gemm is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 3], [-0.1, 0.5, 2.8]>} : f32[1, 3]
// CHECK-NEXT:  %[[GEMM:.*]] = onnx.Gemm(%[[INPUT]], %[[INPUT_2]], %[[C]]) {alpha = 1.0, beta = 2.0, transA = 0, transB = 0} : f32[1, 3]
// CHECK-NEXT:  onnx.Output(%[[GEMM]]) {name = "y"}
builtin.module attributes {rewrite = "gemm-as-linear", case = "stays: an operand of the Gemm is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2]
  %1 = onnx.Input() {name = "w"} : f32[2, 3]
  %2 = onnx.Constant() {value = dense<f32[1, 3], [-0.1, 0.5, 2.8]>} : f32[1, 3]
  %3 = onnx.Gemm(%0, %1, %2) {alpha = 1.0, beta = 2.0, transA = 0, transB = 0} : f32[1, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gemm-as-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 5]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[8, 5]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT_2]]) {perm = [1, 0]} : f32[5, 8]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[TRANSPOSE]]) : f32[5, 8]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[MAT_MUL]], %[[C]]) : f32[5, 8]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "gemm-as-matmul", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 5]
  %1 = onnx.Input() {name = "w"} : f32[8, 5]
  %2 = onnx.Gemm(%0, %1) {alpha = 0.5, beta = 2.0, transA = 0, transB = 1} : f32[5, 8]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dense-layer-as-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n, t, 3]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 1]} : f32[n, 3, t]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [dim<n>, 3, dim<t>, 1]} : f32[n, 3, t, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 3, 1, 1], [0.0, 2.0, 4.0, 1.0, 3.0, 5.0]>} : f32[2, 3, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[RESHAPE]], %[[C]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[n, 2, t, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[CONV]]) {shape = [dim<n>, 2, dim<t>]} : f32[n, 2, t]
// CHECK-NEXT:  %[[TRANSPOSE_2:.*]] = onnx.Transpose(%[[RESHAPE_2]]) {perm = [0, 2, 1]} : f32[n, t, 2]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE_2]]) {name = "y"}
builtin.module attributes {rewrite = "dense-layer-as-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[n, t, 3]
  %1 = onnx.Constant() {value = dense<f32[3, 2], [0.0, 1.0, 2.0, 3.0, 4.0, 5.0]>} : f32[3, 2]
  %2 = onnx.MatMul(%0, %1) : f32[n, t, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dense-layer-as-conv", case = "stays: fixed sizes"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[3, 2], [0.0, 1.0, 2.0, 3.0, 4.0, 5.0]>} : f32[3, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[2, 4, 2]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "dense-layer-as-conv", case = "stays: fixed sizes"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3]
  %1 = onnx.Constant() {value = dense<f32[3, 2], [0.0, 1.0, 2.0, 3.0, 4.0, 5.0]>} : f32[3, 2]
  %2 = onnx.MatMul(%0, %1) : f32[2, 4, 2]
  onnx.Output(%2) {name = "y"}
}
