// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "gather-from-the-front", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT_2]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[RETYPE]]) : f32[2, 3]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[NEG]]) {max = 1, min = 0} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [4.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CLIP]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RETYPE]], %[[MUL]]) : f32[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[ADD]]) : f32[2, 3]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[RELU]]) {to = element<i64>} : i64[2, 3]
// CHECK-NEXT:  %[[GATHER_ELEMENTS:.*]] = onnx.GatherElements(%[[INPUT]], %[[RETYPE_2]]) {axis = 1} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[GATHER_ELEMENTS]]) {name = "y"}
builtin.module attributes {rewrite = "gather-from-the-front", case = "fires", integers = "0 to 2"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.Input() {name = "w"} : i64[2, 3]
  %2 = onnx.GatherElements(%0, %1) {axis = 1} : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-from-the-front", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[1], [1]>} : i64[1]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[C]]) {axis = 1} : f32[3, 1]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-from-the-front", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.Constant() {value = dense<i64[1], [1]>} : i64[1]
  %2 = onnx.Gather(%0, %1) {axis = 1} : f32[3, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-by-int64", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "i"} : i32[5]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT_2]]) {to = element<i64>} : i64[5]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[RETYPE]]) {axis = 0} : f32[5, 3]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-by-int64", case = "fires", integers = "-4 to 3"} {
  %x = onnx.Input() {name = "x"} : f32[4, 3]
  %i = onnx.Input() {name = "i"} : i32[5]
  %y = onnx.Gather(%x, %i) {axis = 0} : f32[5, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-by-int64", case = "stays: the indices are int64 already"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "i"} : i64[5]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[INPUT_2]]) {axis = 0} : f32[5, 3]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-by-int64", case = "stays: the indices are int64 already"} {
  %x = onnx.Input() {name = "x"} : f32[4, 3]
  %i = onnx.Input() {name = "i"} : i64[5]
  %y = onnx.Gather(%x, %i) {axis = 0} : f32[5, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-by-slices", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 36]
// CHECK-NEXT:  onnx.Output(%[[INPUT]]) {name = "y"}
builtin.module attributes {rewrite = "gather-by-slices", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 36]
  %1 = onnx.Constant() {value = dense<i64[1], [0]>} : i64[1]
  %2 = onnx.Gather(%0, %1) {axis = 0} : f32[1, 36]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-by-slices", case = "stays: an operand of the Gather is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 36]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[1]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[INPUT_2]]) {axis = 0} : f32[1, 36]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-by-slices", case = "stays: an operand of the Gather is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 36]
  %1 = onnx.Input() {name = "w"} : i64[1]
  %2 = onnx.Gather(%0, %1) {axis = 0} : f32[1, 36]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-by-one-hot", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[24, 2]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[RETYPE]]) : f32[2]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[NEG]]) {max = 1, min = 0} : f32[2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [24.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[CLIP]], %[[C]]) : f32[2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RETYPE]], %[[MUL]]) : f32[2]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[ADD]]) : f32[2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[RELU]]) {shape = [2, 1]} : f32[2, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[24]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[RESHAPE]], %[[C_2]]) : f32[2, 24]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[SUB]]) : f32[2, 24]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[C_3]], %[[ABS]]) : f32[2, 24]
// CHECK-NEXT:  %[[RELU_2:.*]] = onnx.Relu(%[[SUB_2]]) : f32[2, 24]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[RELU_2]], %[[INPUT_2]]) : f32[2, 2]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "gather-by-one-hot", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : i64[2]
  %1 = onnx.Input() {name = "w"} : f32[24, 2]
  %2 = onnx.Gather(%1, %0) {axis = 0} : f32[2, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-by-one-hot", case = "stays: slices are exact, and few"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[3], [0, 0, 2]>} : i64[3]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[C]]) {axis = 3} : f32[1, 1, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-by-one-hot", case = "stays: slices are exact, and few"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 4]
  %1 = onnx.Constant() {value = dense<i64[3], [0, 0, 2]>} : i64[3]
  %2 = onnx.Gather(%0, %1) {axis = 3} : f32[1, 1, 3, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-by-two-one-hots", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[24, 2]
// CHECK:       %[[NEG:.*]] = onnx.Neg(%{{.*}}) : f32[2]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[NEG]]) {max = 1, min = 0} : f32[2]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[CLIP]], %{{.*}}) : f32[2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%{{.*}}, %[[MUL]]) : f32[2]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[ADD]]) : f32[2]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[RELU]], %{{.*}}) : f32[2]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[MUL_2]]) : f32[2]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%{{.*}}, %{{.*}}) : f32[2, 6]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[SUB]]) : f32[2, 6]
// CHECK:       %[[SUB_2:.*]] = onnx.Sub(%{{.*}}, %[[ABS]]) : f32[2, 6]
// CHECK-NEXT:  %[[RELU_2:.*]] = onnx.Relu(%[[SUB_2]]) : f32[2, 6]
// CHECK:       %[[MAT_MUL:.*]] = onnx.MatMul(%[[RELU_2]], %{{.*}}) : f32[2, 8]
// CHECK:       %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%{{.*}}) {axes = [1]} : f32[2, 1, 2]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "gather-by-two-one-hots", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : i64[2]
  %1 = onnx.Input() {name = "w"} : f32[24, 2]
  %2 = onnx.Gather(%1, %0) {axis = 0} : f32[2, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-by-two-one-hots", case = "stays: the Gather has axis = 1"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[24, 2]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT_2]], %[[INPUT]]) {axis = 1} : f32[24, 2]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-by-two-one-hots", case = "stays: the Gather has axis = 1"} {
  %0 = onnx.Input() {name = "x"} : i64[2]
  %1 = onnx.Input() {name = "w"} : f32[24, 2]
  %2 = onnx.Gather(%1, %0) {axis = 1} : f32[24, 2]
  onnx.Output(%2) {name = "y"}
}
