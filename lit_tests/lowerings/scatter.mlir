// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "scatter-of-nothing", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[INPUT]]) {name = "y"}
builtin.module attributes {rewrite = "scatter-of-nothing", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.Constant() {value = dense<i64[0, 1], []>} : i64[0, 1]
  %2 = onnx.Constant() {value = dense<f32[0, 2], []>} : f32[0, 2]
  %3 = onnx.ScatterND(%0, %1, %2) {reduction = "none"} : f32[3, 2]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "scatter-of-nothing", case = "stays: it has updates"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[2, 3]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : f32[2]
// CHECK-NEXT:  %[[SCATTER_ND:.*]] = onnx.ScatterND(%[[INPUT]], %[[INPUT_2]], %[[INPUT_3]]) {reduction = "none"} : f32[3, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[SCATTER_ND]]) {name = "y"}
builtin.module attributes {rewrite = "scatter-of-nothing", case = "stays: it has updates"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 4]
  %1 = onnx.Input() {name = "w"} : i64[2, 3]
  %2 = onnx.Input() {name = "v"} : f32[2]
  %3 = onnx.ScatterND(%0, %1, %2) {reduction = "none"} : f32[3, 2, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "scatter-nd-as-block", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 2, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 1, start = 0, step = 1} : f32[2, 1, 3]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 4, start = 3, step = 1} : f32[2, 1, 3]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SLICE]], %[[INPUT_2]], %[[SLICE_2]]) {axis = 1} : f32[2, 4, 3]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "scatter-nd-as-block", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3]
  %1 = onnx.Input() {name = "w"} : f32[2, 2, 3]
  %2 = onnx.Constant() {value = dense<i64[2, 2, 2], [0, 1, 0, 2, 1, 1, 1, 2]>} : i64[2, 2, 2]
  %3 = onnx.ScatterND(%0, %2, %1) {reduction = "none"} : f32[2, 4, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "scatter-nd-as-block", case = "stays: an operand of the ScatterND is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 2, 3]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : i64[2, 2, 2]
// CHECK-NEXT:  %[[SCATTER_ND:.*]] = onnx.ScatterND(%[[INPUT]], %[[INPUT_3]], %[[INPUT_2]]) {reduction = "none"} : f32[2, 4, 3]
// CHECK-NEXT:  onnx.Output(%[[SCATTER_ND]]) {name = "y"}
builtin.module attributes {rewrite = "scatter-nd-as-block", case = "stays: an operand of the ScatterND is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4, 3]
  %1 = onnx.Input() {name = "w"} : f32[2, 2, 3]
  %2 = onnx.Input() {name = "v"} : i64[2, 2, 2]
  %3 = onnx.ScatterND(%0, %2, %1) {reduction = "none"} : f32[2, 4, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "scatter-nd-by-rows", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[2, 3]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : f32[2]
// CHECK:       %[[LESS:.*]] = onnx.Less(%[[INPUT_2]], %{{.*}}) : bool[2, 3]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : i64[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT_2]], %[[MUL]]) : i64[2, 3]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[ADD]], %{{.*}}) : i64[2, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[MUL_2]]) {axes = [1]} : i64[2, 1]
// CHECK:       %[[EQUAL:.*]] = onnx.Equal(%{{.*}}, %{{.*}}) : bool[1, 24, 2]
// CHECK:       %[[MUL_3:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : f32[1, 24, 2]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[MUL_3]]) {axes = [2]} : f32[1, 24, 1]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%[[REDUCE_MAX]], %{{.*}}) : f32[1, 24, 1]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[SUB]]) : f32[1, 24, 1]
// CHECK:       %[[GREATER:.*]] = onnx.Greater(%[[REDUCE_MAX]], %{{.*}}) : bool[1, 24, 1]
// CHECK-NEXT:  %[[GATHER_ELEMENTS:.*]] = onnx.GatherElements(%{{.*}}, %{{.*}}) {axis = 1} : f32[1, 24, 1]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[GREATER]], %[[GATHER_ELEMENTS]], %{{.*}}) : f32[1, 24, 1]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "scatter-nd-by-rows", case = "fires", integers = "0 to 1"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 4]
  %1 = onnx.Input() {name = "w"} : i64[2, 3]
  %2 = onnx.Input() {name = "v"} : f32[2]
  %3 = onnx.ScatterND(%0, %1, %2) {reduction = "none"} : f32[3, 2, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "scatter-nd-by-rows", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[2, n]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : f32[2]
// CHECK-NEXT:  %[[SCATTER_ND:.*]] = onnx.ScatterND(%[[INPUT]], %[[INPUT_2]], %[[INPUT_3]]) {reduction = "none"} : f32[3, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[SCATTER_ND]]) {name = "y"}
builtin.module attributes {rewrite = "scatter-nd-by-rows", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 4]
  %1 = onnx.Input() {name = "w"} : i64[2, n]
  %2 = onnx.Input() {name = "v"} : f32[2]
  %3 = onnx.ScatterND(%0, %1, %2) {reduction = "none"} : f32[3, 2, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "scatter-elements-by-rows", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [8, 1]} : f32[8, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [6, 1]} : f32[6, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[5], [1, 0, 2, 5, 4]>} : i64[5]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[RESHAPE_2]], %[[C]]) {axis = 0} : f32[5, 1]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[RESHAPE]], %[[GATHER]]) {axis = 0} : f32[13, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[8], [8, 1, 9, 10, 11, 12, 6, 7]>} : i64[8]
// CHECK-NEXT:  %[[GATHER_2:.*]] = onnx.Gather(%[[CONCAT]], %[[C_2]]) {axis = 0} : f32[8, 1]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[GATHER_2]]) {shape = [2, 4]} : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "scatter-elements-by-rows", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 3]
  %2 = onnx.Constant() {value = dense<i64[2, 3], [2, 0, 3, 1, 1, 0]>} : i64[2, 3]
  %3 = onnx.ScatterElements(%0, %2, %1) {axis = 1, reduction = "none"} : f32[2, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "scatter-elements-by-rows", case = "stays: an operand of the ScatterElements is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : i64[2, 3]
// CHECK-NEXT:  %[[SCATTER_ELEMENTS:.*]] = onnx.ScatterElements(%[[INPUT]], %[[INPUT_3]], %[[INPUT_2]]) {axis = 1, reduction = "none"} : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[SCATTER_ELEMENTS]]) {name = "y"}
builtin.module attributes {rewrite = "scatter-elements-by-rows", case = "stays: an operand of the ScatterElements is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.Input() {name = "w"} : f32[2, 3]
  %2 = onnx.Input() {name = "v"} : i64[2, 3]
  %3 = onnx.ScatterElements(%0, %2, %1) {axis = 1, reduction = "none"} : f32[2, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "scatter-elements-by-comparison", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[2, 3]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT_2]], %[[C]]) : bool[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[LESS]]) {to = element<i64>} : i64[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[], [4]>} : i64[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RETYPE]], %[[C_2]]) : i64[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT_2]], %[[MUL]]) : i64[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[ADD]]) {shape = [2, 1, 3]} : i64[2, 1, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [2, 4, 1]} : f32[2, 4, 1]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[INPUT_3]]) {shape = [2, 3, 1]} : f32[2, 3, 1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<i64[1, 4, 1], [0, 1, 2, 3]>} : i64[1, 4, 1]
// CHECK-NEXT:  %[[EQUAL:.*]] = onnx.Equal(%[[RESHAPE]], %[[C_3]]) : bool[2, 4, 3]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[EQUAL]]) {to = element<f32>} : f32[2, 4, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[RETYPE_2]], %[[RESHAPE_3]]) : f32[2, 4, 1]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[RESHAPE_2]], %[[MAT_MUL]]) : f32[2, 4, 1]
// CHECK-NEXT:  %[[RESHAPE_4:.*]] = onnx.Reshape(%[[ADD_2]]) {shape = [2, 4]} : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_4]]) {name = "y"}
builtin.module attributes {rewrite = "scatter-elements-by-comparison", case = "fires", integers = "0 to 2"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.Input() {name = "w"} : i64[2, 3]
  %2 = onnx.Input() {name = "v"} : f32[2, 3]
  %3 = onnx.ScatterElements(%0, %1, %2) {axis = 1, reduction = "add"} : f32[2, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "scatter-elements-by-comparison", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[n, 3]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : f32[2, 3]
// CHECK-NEXT:  %[[SCATTER_ELEMENTS:.*]] = onnx.ScatterElements(%[[INPUT]], %[[INPUT_2]], %[[INPUT_3]]) {axis = 1, reduction = "add"} : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[SCATTER_ELEMENTS]]) {name = "y"}
builtin.module attributes {rewrite = "scatter-elements-by-comparison", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.Input() {name = "w"} : i64[n, 3]
  %2 = onnx.Input() {name = "v"} : f32[2, 3]
  %3 = onnx.ScatterElements(%0, %1, %2) {axis = 1, reduction = "add"} : f32[2, 4]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tensor-scatter-by-position", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 5, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 2, 3]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : i64[2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[1, 5, 1], [0, 1, 2, 3, 4]>} : i64[1, 5, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_3]]) {shape = [2, 1, 1]} : i64[2, 1, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[C]], %[[RESHAPE]]) : i64[2, 5, 1]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[], [1]>} : i64[]
// CHECK-NEXT:  %[[MIN:.*]] = onnx.Min(%[[SUB]], %[[C_2]]) : i64[2, 5, 1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[MIN]], %[[C_3]]) : i64[2, 5, 1]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[MAX]]) {shape = [2, 5, 3]} : i64[2, 5, 3]
// CHECK-NEXT:  %[[GATHER_ELEMENTS:.*]] = onnx.GatherElements(%[[INPUT_2]], %[[EXPAND]]) {axis = 1} : f32[2, 5, 3]
// CHECK-NEXT:  %[[EQUAL:.*]] = onnx.Equal(%[[SUB]], %[[MAX]]) : bool[2, 5, 1]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[EQUAL]], %[[GATHER_ELEMENTS]], %[[INPUT]]) : f32[2, 5, 3]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "tensor-scatter-by-position", case = "fires", declines = "never", integers = "0 to 2", opset = "24"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 5, 3]
  %1 = onnx.Input() {name = "w"} : f32[2, 2, 3]
  %2 = onnx.Input() {name = "v"} : i64[2]
  %3 = onnx.TensorScatter(%0, %1, %2) {axis = 1, mode = "linear"} : f32[2, 5, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "scatter-elements-with-spare-places", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[2, 7]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : f32[2, 7]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 0, 4], value = 0.0} : f32[2, 7]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT_2]], %[[C]]) : bool[2, 7]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[LESS]]) {to = element<i64>} : i64[2, 7]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[], [3]>} : i64[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RETYPE]], %[[C_2]]) : i64[2, 7]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT_2]], %[[MUL]]) : i64[2, 7]
// CHECK-NEXT:  %[[SCATTER_ELEMENTS:.*]] = onnx.ScatterElements(%[[PAD]], %[[ADD]], %[[INPUT_3]]) {axis = 1, reduction = "add"} : f32[2, 7]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[SCATTER_ELEMENTS]]) {axis = 1, end = 3, start = 0, step = 1} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "scatter-elements-with-spare-places", case = "fires", integers = "-3 to 2"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Input() {name = "w"} : i64[2, 7]
  %2 = onnx.Input() {name = "v"} : f32[2, 7]
  %3 = onnx.ScatterElements(%0, %1, %2) {axis = 1, reduction = "add"} : f32[2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "scatter-elements-with-spare-places", case = "stays: a place for each update"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[2, 3]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : f32[2, 3]
// CHECK-NEXT:  %[[SCATTER_ELEMENTS:.*]] = onnx.ScatterElements(%[[INPUT]], %[[INPUT_2]], %[[INPUT_3]]) {axis = 1, reduction = "add"} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[SCATTER_ELEMENTS]]) {name = "y"}
builtin.module attributes {rewrite = "scatter-elements-with-spare-places", case = "stays: a place for each update"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Input() {name = "w"} : i64[2, 3]
  %2 = onnx.Input() {name = "v"} : f32[2, 3]
  %3 = onnx.ScatterElements(%0, %1, %2) {axis = 1, reduction = "add"} : f32[2, 3]
  onnx.Output(%3) {name = "y"}
}
