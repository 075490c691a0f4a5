// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "top-k-of-rows", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[6]
// CHECK-NEXT:  %[[NEG:.*]] = onnx.Neg(%[[INPUT]]) : f32[6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[NEG]]) {shape = [1, 6]} : f32[1, 6]
// CHECK-NEXT:  %[[TOP_K:.*]], %[[TOP_K_2:.*]] = onnx.TopK(%[[RESHAPE]]) {axis = 1, k = 4, largest = 1} : f32[1, 4], i64[1, 4]
// CHECK-NEXT:  %[[NEG_2:.*]] = onnx.Neg(%[[TOP_K]]) : f32[1, 4]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[NEG_2]]) {shape = [4]} : f32[4]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "top-k-of-rows", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[6]
  %1, %2 = onnx.TopK(%0) {axis = 0, k = 4, largest = 0} : f32[4], i64[4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "top-k-of-rows", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6]
// CHECK-NEXT:  %[[TOP_K:.*]], %[[TOP_K_2:.*]] = onnx.TopK(%[[INPUT]]) {axis = 1, k = 4, largest = 1} : f32[1, 4], i64[1, 4]
// CHECK-NEXT:  onnx.Output(%[[TOP_K]]) {name = "y"}
builtin.module attributes {rewrite = "top-k-of-rows", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6]
  %1, %2 = onnx.TopK(%0) {axis = 1, k = 4, largest = 1} : f32[1, 4], i64[1, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "top-1-as-arg-max", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[INPUT]]) {axes = [0]} : f32[1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MAX]]) {name = "y"}
builtin.module attributes {rewrite = "top-1-as-arg-max", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1]
  %1, %2 = onnx.TopK(%0) {axis = 0, k = 1, largest = 1} : f32[1], i64[1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "top-1-as-arg-max", case = "stays: the TopK has k = 0"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1]
// CHECK-NEXT:  %[[TOP_K:.*]], %[[TOP_K_2:.*]] = onnx.TopK(%[[INPUT]]) {axis = 0, k = 0, largest = 1} : f32[0], i64[0]
// CHECK-NEXT:  onnx.Output(%[[TOP_K]]) {name = "y"}
builtin.module attributes {rewrite = "top-1-as-arg-max", case = "stays: the TopK has k = 0"} {
  %0 = onnx.Input() {name = "x"} : f32[1]
  %1, %2 = onnx.TopK(%0) {axis = 0, k = 0, largest = 1} : f32[0], i64[0]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "top-k-by-counting", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6]
// CHECK:       %[[GREATER:.*]] = onnx.Greater(%{{.*}}, %{{.*}}) : bool[1, 6, 6]
// CHECK:       %[[TRANSPOSE:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 2, 1]} : f32[1, 6, 6]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%{{.*}}, %[[TRANSPOSE]]) : f32[1, 6, 6]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[SUB]], %{{.*}}) : f32[1, 6, 6]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[MUL]], %{{.*}}) : f32[1, 6, 6]
// CHECK:       %[[SUB_2:.*]] = onnx.Sub(%[[ADD]], %{{.*}}) : f32[1, 6, 6]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[SUB_2]]) {max = 1, min = 0} : f32[1, 6, 6]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[CLIP]]) {axes = [2]} : f32[1, 6, 1]
// CHECK:       %[[SUB_3:.*]] = onnx.Sub(%{{.*}}, %{{.*}}) : f32[1, 4, 6]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[SUB_3]]) : f32[1, 4, 6]
// CHECK:       %[[SUB_4:.*]] = onnx.Sub(%{{.*}}, %[[ABS]]) : f32[1, 4, 6]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[SUB_4]]) : f32[1, 4, 6]
// CHECK:       %[[WHERE:.*]] = onnx.Where(%{{.*}}, %{{.*}}, %{{.*}}) : f32[1, 4, 6]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[WHERE]]) {axes = [2]} : f32[1, 4, 1]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "top-k-by-counting", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6]
  %1, %2 = onnx.TopK(%0) {axis = 1, k = 4, largest = 1} : f32[1, 4], i64[1, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "top-k-by-counting", case = "stays: the TopK has largest = 0"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6]
// CHECK-NEXT:  %[[TOP_K:.*]], %[[TOP_K_2:.*]] = onnx.TopK(%[[INPUT]]) {axis = 1, k = 4, largest = 0} : f32[1, 4], i64[1, 4]
// CHECK-NEXT:  onnx.Output(%[[TOP_K]]) {name = "y"}
builtin.module attributes {rewrite = "top-k-by-counting", case = "stays: the TopK has largest = 0"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6]
  %1, %2 = onnx.TopK(%0) {axis = 1, k = 4, largest = 0} : f32[1, 4], i64[1, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "top-k-by-groups", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 150]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 0, 4], value = -inf} : f32[2, 154]
// CHECK:       %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%{{.*}}) {axes = [2]} : f32[2, 22, 1]
// CHECK:       %[[TOP_K:.*]], %[[TOP_K_2:.*]] = onnx.TopK(%{{.*}}) {axis = 1, k = 3, largest = 1} : f32[2, 3], i64[2, 3]
// CHECK:       %[[TOP_K_3:.*]], %[[TOP_K_4:.*]] = onnx.TopK(%{{.*}}) {axis = 1, k = 3, largest = 0} : f32[2, 3], i64[2, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[TOP_K_3]]) : f32[2, 3]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[RELU]], %{{.*}}) : f32[2, 3]
// CHECK:       %[[CLIP:.*]] = onnx.Clip(%{{.*}}) {max = inf, min = -3.4e+38} : f32[2, 22, 7]
// CHECK:       %[[GATHER:.*]] = onnx.Gather(%{{.*}}, %{{.*}}) {axis = 0} : f32[2, 3, 7]
// CHECK:       %[[TOP_K_5:.*]], %[[TOP_K_6:.*]] = onnx.TopK(%{{.*}}) {axis = 1, k = 3, largest = 1} : f32[2, 3], i64[2, 3]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : f32[2, 3, 1]
// CHECK:       %[[ADD_2:.*]] = onnx.Add(%[[MUL]], %{{.*}}) : f32[2, 3, 7]
// CHECK:       %[[GATHER_ELEMENTS:.*]] = onnx.GatherElements(%{{.*}}, %[[TOP_K_6]]) {axis = 1} : f32[2, 3]
// CHECK-NEXT:  %[[RELU_2:.*]] = onnx.Relu(%[[GATHER_ELEMENTS]]) : f32[2, 3]
// CHECK:       onnx.Output(%[[TOP_K_5]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%{{.*}}) {name = "places"}
builtin.module attributes {rewrite = "top-k-by-groups", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 150]
  %y, %places = onnx.TopK(%x) {axis = 1, k = 3, largest = 1} : f32[2, 3], i64[2, 3]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%places) {name = "places"}
}

// -----

// CHECK-LABEL: rewrite = "top-k-by-groups", case = "stays: it is too short to pay"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 100]
// CHECK-NEXT:  %[[TOP_K:.*]], %[[TOP_K_2:.*]] = onnx.TopK(%[[INPUT]]) {axis = 1, k = 3, largest = 1} : f32[2, 3], i64[2, 3]
// CHECK-NEXT:  onnx.Output(%[[TOP_K]]) {name = "y"}
// CHECK-NEXT:  onnx.Output(%[[TOP_K_2]]) {name = "places"}
builtin.module attributes {rewrite = "top-k-by-groups", case = "stays: it is too short to pay"} {
  %x = onnx.Input() {name = "x"} : f32[2, 100]
  %y, %places = onnx.TopK(%x) {axis = 1, k = 3, largest = 1} : f32[2, 3], i64[2, 3]
  onnx.Output(%y) {name = "y"}
  onnx.Output(%places) {name = "places"}
}
