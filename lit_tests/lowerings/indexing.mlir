// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "gather-elements-as-flat-gather", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT_2]], %[[C]]) : bool[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[LESS]]) {to = element<i64>} : i64[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[], [4]>} : i64[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RETYPE]], %[[C_2]]) : i64[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT_2]], %[[MUL]]) : i64[2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<i64[2, 1], [0, 4]>} : i64[2, 1]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[ADD]], %[[C_3]]) : i64[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [8, 1]} : f32[8, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[ADD_2]]) {shape = [6]} : i64[6]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[RESHAPE]], %[[RESHAPE_2]]) {axis = 0} : f32[6, 1]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[GATHER]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "gather-elements-as-flat-gather", case = "fires", integers = "0 to 2"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.Input() {name = "w"} : i64[2, 3]
  %2 = onnx.GatherElements(%0, %1) {axis = 1} : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-elements-as-flat-gather", case = "stays: there are more places than float32 tells apart"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5000, 5000]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "i"} : i64[2, 3]
// CHECK-NEXT:  %[[GATHER_ELEMENTS:.*]] = onnx.GatherElements(%[[INPUT]], %[[INPUT_2]]) {axis = 0} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[GATHER_ELEMENTS]]) {name = "y"}
builtin.module attributes {rewrite = "gather-elements-as-flat-gather", case = "stays: there are more places than float32 tells apart"} {
  %x = onnx.Input() {name = "x"} : f32[5000, 5000]
  %i = onnx.Input() {name = "i"} : i64[2, 3]
  %y = onnx.GatherElements(%x, %i) {axis = 0} : f32[2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-elements-by-one-hot", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [2, 1, 4, 1]} : f32[2, 1, 4, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT_2]], %[[C]]) : bool[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[LESS]]) {to = element<i64>} : i64[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[], [4]>} : i64[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RETYPE]], %[[C_2]]) : i64[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT_2]], %[[MUL]]) : i64[2, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[ADD]]) {shape = [2, 3, 1, 1]} : i64[2, 3, 1, 1]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<i64[1, 1, 4, 1], [0, 1, 2, 3]>} : i64[1, 1, 4, 1]
// CHECK-NEXT:  %[[EQUAL:.*]] = onnx.Equal(%[[RESHAPE_2]], %[[C_3]]) : bool[2, 3, 4, 1]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[EQUAL]], %[[RESHAPE]], %[[C_4]]) : f32[2, 3, 4, 1]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[WHERE]]) {axes = [2]} : f32[2, 3, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[REDUCE_SUM]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "gather-elements-by-one-hot", case = "fires", integers = "0 to 2"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.Input() {name = "w"} : i64[2, 3]
  %2 = onnx.GatherElements(%0, %1) {axis = 1} : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-elements-by-one-hot", case = "stays: it has constant indices, or holds strings"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[2, 3], [2, 1, 0, 1, 0, 0]>} : i64[2, 3]
// CHECK-NEXT:  %[[GATHER_ELEMENTS:.*]] = onnx.GatherElements(%[[INPUT]], %[[C]]) {axis = 0} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[GATHER_ELEMENTS]]) {name = "y"}
builtin.module attributes {rewrite = "gather-elements-by-one-hot", case = "stays: it has constant indices, or holds strings"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 3]
  %1 = onnx.Constant() {value = dense<i64[2, 3], [2, 1, 0, 1, 0, 0]>} : i64[2, 3]
  %2 = onnx.GatherElements(%0, %1) {axis = 0} : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-nd-as-flat-gather", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2, 4, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT_2]], %[[C]]) : bool[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[LESS]]) {to = element<i64>} : i64[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[3], [3, 2, 4]>} : i64[3]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RETYPE]], %[[C_2]]) : i64[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT_2]], %[[MUL]]) : i64[2, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<i64[3], [8, 4, 1]>} : i64[3]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[ADD]], %[[C_3]]) : i64[2, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[MUL_2]]) {axes = [1]} : i64[2, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [24, 2]} : f32[24, 2]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[REDUCE_SUM]]) {shape = [2]} : i64[2]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[RESHAPE]], %[[RESHAPE_2]]) {axis = 0} : f32[2, 2]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-nd-as-flat-gather", case = "fires", integers = "0 to 2"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2, 4, 2]
  %1 = onnx.Input() {name = "w"} : i64[2, 3]
  %2 = onnx.GatherND(%0, %1) {batch_dims = 0} : f32[2, 2]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-nd-as-flat-gather", case = "stays: there are more places than float32 tells apart"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5000, 5000]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "i"} : i64[3, 2]
// CHECK-NEXT:  %[[GATHER_ND:.*]] = onnx.GatherND(%[[INPUT]], %[[INPUT_2]]) {batch_dims = 0} : f32[3]
// CHECK-NEXT:  onnx.Output(%[[GATHER_ND]]) {name = "y"}
builtin.module attributes {rewrite = "gather-nd-as-flat-gather", case = "stays: there are more places than float32 tells apart"} {
  %x = onnx.Input() {name = "x"} : f32[5000, 5000]
  %i = onnx.Input() {name = "i"} : i64[3, 2]
  %y = onnx.GatherND(%x, %i) {batch_dims = 0} : f32[3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reverse-sequence-as-gather", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : i64[4, 4]
// CHECK-NEXT:  %[[GATHER_ELEMENTS:.*]] = onnx.GatherElements(%[[INPUT]], %[[C]]) {axis = 1} : f32[4, 4]
// CHECK-NEXT:  onnx.Output(%[[GATHER_ELEMENTS]]) {name = "y"}
builtin.module attributes {rewrite = "reverse-sequence-as-gather", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 4]
  %1 = onnx.Constant() {value = dense<i64[4], [0, 2, 3, 4]>} : i64[4]
  %2 = onnx.ReverseSequence(%0, %1) {batch_axis = 0, time_axis = 1} : f32[4, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "one-hot-by-comparison", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[], [0]>} : i64[]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[INPUT]], %[[C]]) : bool[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[LESS]]) {to = element<i64>} : i64[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[], [2]>} : i64[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RETYPE]], %[[C_2]]) : i64[2, 3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[MUL]]) : i64[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[ADD]]) {shape = [2, 1, 3]} : i64[2, 1, 3]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<i64[1, 2, 1], [0, 1]>} : i64[1, 2, 1]
// CHECK-NEXT:  %[[EQUAL:.*]] = onnx.Equal(%[[RESHAPE]], %[[C_3]]) : bool[2, 2, 3]
// CHECK-NEXT:  %[[C_4:.*]] = onnx.Constant() {value = dense<f32[1], [-0.6]>} : f32[1]
// CHECK-NEXT:  %[[C_5:.*]] = onnx.Constant() {value = dense<f32[1], [-0.4]>} : f32[1]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[EQUAL]], %[[C_5]], %[[C_4]]) : f32[2, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "one-hot-by-comparison", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : i64[2, 3]
  %1 = onnx.Constant() {value = dense<f32[2], [-0.6, -0.4]>} : f32[2]
  %2 = onnx.OneHot(%0, %1) {axis = 1, depth = 2} : f32[2, 2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "trilu-by-mask", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<bool[1, 3, 4], [1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0]>} : bool[1, 3, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[WHERE:.*]] = onnx.Where(%[[C]], %[[C_2]], %[[INPUT]]) : f32[2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[WHERE]]) {name = "y"}
builtin.module attributes {rewrite = "trilu-by-mask", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 4]
  %1 = onnx.Trilu(%0) {k = 1, upper = 1} : f32[2, 3, 4]
  onnx.Output(%1) {name = "y"}
}
