// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "random-like-computed-floats", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 1, 6]} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 1, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[PAD]]) {axis = 3, end = 2, start = 1, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD_2:.*]] = onnx.Pad(%[[SLICE_2]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 1, 2], value = 0.0} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[RANDOM_NORMAL_LIKE:.*]] = onnx.RandomNormalLike(%[[PAD_2]]) {mean = 0.0, scale = 1.0, seed = 3.0} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[RANDOM_NORMAL_LIKE]]) {shape = [2, 3]} : f32[2, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE_2]], %[[C]]) : f32[2, 3]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL]], %[[C_2]]) : f32[2, 3]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[INPUT]], %[[ADD]]) : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD_2]]) {name = "y"}
builtin.module attributes {rewrite = "random-like-computed-floats", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.RandomNormal() {dtype = 1, mean = 1.0, scale = 2.0, seed = 3.0, shape = [2, 3]} : f32[2, 3]
  %2 = onnx.Add(%0, %1) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "random-like-computed-floats", case = "stays: it is in that form"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[RANDOM_UNIFORM_LIKE:.*]] = onnx.RandomUniformLike(%[[INPUT]]) {high = 1.0, low = 0.0} : f32[1, 1, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[RANDOM_UNIFORM_LIKE]]) {name = "y"}
builtin.module attributes {rewrite = "random-like-computed-floats", case = "stays: it is in that form"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
  %1 = onnx.RandomUniformLike(%0) {high = 1.0, low = 0.0} : f32[1, 1, 2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "bernoulli-from-uniform", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : bool[2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  %[[RANDOM_UNIFORM_LIKE:.*]] = onnx.RandomUniformLike(%[[RETYPE]]) {high = 1.0, low = 0.0} : f32[2, 3]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%[[RANDOM_UNIFORM_LIKE]], %[[RETYPE]]) : bool[2, 3]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[LESS]]) {to = element<f32>} : f32[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "bernoulli-from-uniform", case = "fires", declines = "never", oracle = "reference"} {
  %0 = onnx.Input() {name = "x"} : bool[2, 3]
  %1 = onnx.Retype(%0) {to = element<f32>} : f32[2, 3]
  %2 = onnx.Bernoulli(%1) : f32[2, 3]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "multinomial-from-uniform", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %{{.*}}) : f32[2, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[MUL]]) {axis = 1, end = 1, start = 0, step = 1} : f32[2, 1]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[SLICE]]) {shape = [2, 2]} : f32[2, 2]
// CHECK-NEXT:  %[[RANDOM_UNIFORM_LIKE:.*]] = onnx.RandomUniformLike(%[[EXPAND]]) {high = 1.0, low = 0.0} : f32[2, 2]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[MUL]]) {axis = 1} : f32[2, 3]
// CHECK-NEXT:  %[[CUM_SUM:.*]] = onnx.CumSum(%[[SOFTMAX]]) {axis = 1, exclusive = 0, reverse = 0} : f32[2, 3]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[CUM_SUM]]) {axis = 1, end = 3, start = 2, step = 1} : f32[2, 1]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[RANDOM_UNIFORM_LIKE]], %[[SLICE_2]]) : f32[2, 2]
// CHECK:       %[[GREATER:.*]] = onnx.Greater(%{{.*}}, %{{.*}}) : bool[2, 2, 3]
// CHECK-NEXT:  %[[NOT:.*]] = onnx.Not(%[[GREATER]]) : bool[2, 2, 3]
// CHECK:       %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%{{.*}}) {axes = [2]} : f32[2, 2, 1]
// CHECK:       %[[MIN:.*]] = onnx.Min(%{{.*}}, %{{.*}}) : f32[2, 2]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "multinomial-from-uniform", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Constant() {value = dense<f32[1], [10000.0]>} : f32[1]
  %2 = onnx.Mul(%0, %1) : f32[2, 3]
  %3 = onnx.Multinomial(%2) {dtype = 6, sample_size = 2} : i32[2, 2]
  onnx.Output(%3) {name = "y"}
}
