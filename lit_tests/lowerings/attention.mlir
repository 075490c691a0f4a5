// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "attention-by-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2, 3, 2]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : f32[1, 2, 3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.7071{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[C]]) : f32[1, 4, 3, 2]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT_2]]) {perm = [0, 1, 3, 2]} : f32[1, 2, 2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MUL]]) {shape = [1, 2, 6, 2]} : f32[1, 2, 6, 2]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[RESHAPE]], %[[TRANSPOSE]]) : f32[1, 2, 6, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [1, 4, 3, 3]} : f32[1, 4, 3, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE_2]], %[[C_2]]) : f32[1, 4, 3, 3]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[ADD]]) {axis = 3} : f32[1, 4, 3, 3]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[SOFTMAX]]) {shape = [1, 2, 6, 3]} : f32[1, 2, 6, 3]
// CHECK-NEXT:  %[[MAT_MUL_2:.*]] = onnx.MatMul(%[[RESHAPE_3]], %[[INPUT_3]]) : f32[1, 2, 6, 2]
// CHECK-NEXT:  %[[RESHAPE_4:.*]] = onnx.Reshape(%[[MAT_MUL_2]]) {shape = [1, 4, 3, 2]} : f32[1, 4, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_4]]) {name = "y"}
builtin.module attributes {rewrite = "attention-by-matmul", case = "fires", opset = "23"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 3, 2]
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 3, 2]
  %2 = onnx.Input() {name = "v"} : f32[1, 2, 3, 2]
  %3 = onnx.Attention(%0, %1, %2) {is_causal = 1, left_window_size = -1, qk_matmul_output_mode = 0, right_window_size = -1, softcap = 0.0} : f32[1, 4, 3, 2]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "attention-by-matmul", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2, 3, n]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : f32[1, 2, 3, 2]
// CHECK-NEXT:  %[[ATTENTION:.*]] = onnx.Attention(%[[INPUT]], %[[INPUT_2]], %[[INPUT_3]]) {is_causal = 1, left_window_size = -1, qk_matmul_output_mode = 0, right_window_size = -1, softcap = 0.0} : f32[1, 4, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[ATTENTION]]) {name = "y"}
builtin.module attributes {rewrite = "attention-by-matmul", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 3, 2]
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 3, n]
  %2 = onnx.Input() {name = "v"} : f32[1, 2, 3, 2]
  %3 = onnx.Attention(%0, %1, %2) {is_causal = 1, left_window_size = -1, qk_matmul_output_mode = 0, right_window_size = -1, softcap = 0.0} : f32[1, 4, 3, 2]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "rotary-embedding-by-pairs", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 3, 2], [0.9, -0.7, -0.9, 1.5, -1.2, 0.2]>} : f32[1, 1, 3, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 1, 3, 2], [0.9, -0.7, -0.9, 1.5, -1.2, 0.2]>} : f32[1, 1, 3, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 3, end = 2, start = 0, step = 1} : f32[1, 2, 3, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 3, end = 4, start = 2, step = 1} : f32[1, 2, 3, 2]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[SLICE]], %[[C]]) : f32[1, 2, 3, 2]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[SLICE_2]], %[[C_2]]) : f32[1, 2, 3, 2]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[MUL]], %[[MUL_2]]) : f32[1, 2, 3, 2]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[SLICE]], %[[C_2]]) : f32[1, 2, 3, 2]
// CHECK-NEXT:  %[[MUL_4:.*]] = onnx.Mul(%[[SLICE_2]], %[[C]]) : f32[1, 2, 3, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL_3]], %[[MUL_4]]) : f32[1, 2, 3, 2]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SUB]], %[[ADD]]) {axis = 3} : f32[1, 2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "rotary-embedding-by-pairs", case = "fires", declines = "never", opset = "23"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 3, 4]
  %1 = onnx.Constant() {value = dense<f32[5, 2], [-0.9, 1.5, -0.6, -1.1, -1.2, 0.2, 0.4, 1.2, 0.9, -0.7]>} : f32[5, 2]
  %2 = onnx.Constant() {value = dense<f32[5, 2], [-0.9, 1.5, -0.6, -1.1, -1.2, 0.2, 0.4, 1.2, 0.9, -0.7]>} : f32[5, 2]
  %3 = onnx.Constant() {value = dense<i64[1, 3], [4, 0, 2]>} : i64[1, 3]
  %4 = onnx.RotaryEmbedding(%0, %1, %2, %3) {interleaved = 0, rotary_embedding_dim = 0} : f32[1, 2, 3, 4]
  onnx.Output(%4) {name = "y"}
}
