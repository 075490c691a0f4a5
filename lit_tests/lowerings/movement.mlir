// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "strided-slice-by-reshape", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[PAD]]) {shape = [3, 2, 2]} : f32[3, 2, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 2, end = 1, start = 0, step = 1} : f32[3, 2, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [3, 2]} : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "strided-slice-by-reshape", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 3]
  %1 = onnx.Slice(%0) {axis = 1, end = 3, start = 0, step = 2} : f32[3, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "strided-slice-by-reshape", case = "stays: the Slice has step = 1"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 3, start = 0, step = 1} : f32[3, 3]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "strided-slice-by-reshape", case = "stays: the Slice has step = 1"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 3]
  %1 = onnx.Slice(%0) {axis = 1, end = 3, start = 0, step = 1} : f32[3, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "strided-slice-as-gather", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 3]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[2], [0, 2]>} : i64[2]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[C]]) {axis = 1} : f32[3, 2]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "strided-slice-as-gather", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 3]
  %1 = onnx.Slice(%0) {axis = 1, end = 3, start = 0, step = 2} : f32[3, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "strided-slice-as-gather", case = "stays: the Slice has step = 1"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 3, start = 0, step = 1} : f32[3, 3]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "strided-slice-as-gather", case = "stays: the Slice has step = 1"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 3]
  %1 = onnx.Slice(%0) {axis = 1, end = 3, start = 0, step = 1} : f32[3, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "backward-slice-by-flipping", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 8]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 0, end = 2, start = 1, step = 1} : f32[1, 8]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 0, end = 1, start = 0, step = 1} : f32[1, 8]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SLICE]], %[[SLICE_2]]) {axis = 0} : f32[2, 8]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "backward-slice-by-flipping", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 8]
  %1 = onnx.Slice(%0) {axis = 0, end = -1, start = 1, step = -1} : f32[2, 8]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "backward-slice-by-flipping", case = "stays: it goes forwards"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 6, 1]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 1, start = 0, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "backward-slice-by-flipping", case = "stays: it goes forwards"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 6, 1]
  %1 = onnx.Slice(%0) {axis = 2, end = 1, start = 0, step = 1} : f32[1, 1, 1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tile-as-expand", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [2, 1, 2]} : f32[2, 1, 2]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[RESHAPE]]) {shape = [2, 2, 2]} : f32[2, 2, 2]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[EXPAND]]) {shape = [2, 4]} : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "tile-as-expand", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2]
  %1 = onnx.Tile(%0) {repeats = [1, 2]} : f32[2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expand-as-tile", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 3, 1]} : f32[1, 3, 1]
// CHECK-NEXT:  %[[TILE:.*]] = onnx.Tile(%[[RESHAPE]]) {repeats = [6, 1, 1]} : f32[6, 3, 1]
// CHECK-NEXT:  onnx.Output(%[[TILE]]) {name = "y"}
builtin.module attributes {rewrite = "expand-as-tile", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 1]
  %1 = onnx.Expand(%0) {shape = [6, 3, 1]} : f32[6, 3, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expand-last-axis-by-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1]} : f32[1, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 40]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[RESHAPE]], %[[C]]) : f32[1, 40]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[MAT_MUL]]) {shape = [40, 1]} : f32[40, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "expand-last-axis-by-matmul", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1]
  %1 = onnx.Expand(%0) {shape = [40, 1]} : f32[40, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expand-last-axis-by-matmul", case = "stays: the last axis stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 1]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT]]) {shape = [1, 1, 3, 2]} : f32[1, 1, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[EXPAND]]) {name = "y"}
builtin.module attributes {rewrite = "expand-last-axis-by-matmul", case = "stays: the last axis stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 1]
  %1 = onnx.Expand(%0) {shape = [1, 1, 3, 2]} : f32[1, 1, 3, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expand-by-concat", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 4]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[INPUT]]) {axis = 0} : f32[2, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "expand-by-concat", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 4]
  %1 = onnx.Expand(%0) {shape = [2, 2, 4]} : f32[2, 2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expand-by-concat", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, n]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT]]) {shape = [2, 2, 4]} : f32[2, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[EXPAND]]) {name = "y"}
builtin.module attributes {rewrite = "expand-by-concat", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, n]
  %1 = onnx.Expand(%0) {shape = [2, 2, 4]} : f32[2, 2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "concat-of-fill-as-pad", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 9]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 10]
// CHECK-NEXT:  onnx.Output(%[[PAD]]) {name = "y"}
builtin.module attributes {rewrite = "concat-of-fill-as-pad", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 9]
  %1 = onnx.Constant() {value = dense<f32[1, 1, 1], [0.0]>} : f32[1, 1, 1]
  %2 = onnx.Concat(%0, %1) {axis = 2} : f32[1, 1, 10]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "concat-of-fill-as-pad", case = "stays: an operand of the Concat is not constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 9]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 1, 1]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[INPUT_2]]) {axis = 2} : f32[1, 1, 10]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "concat-of-fill-as-pad", case = "stays: an operand of the Concat is not constant"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 9]
  %1 = onnx.Input() {name = "w"} : f32[1, 1, 1]
  %2 = onnx.Concat(%0, %1) {axis = 2} : f32[1, 1, 10]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "constant-pad-by-concat", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 6], [1.5, 1.5, 1.5, 1.5, 1.5, 1.5]>} : f32[1, 6]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[1, 6], [1.5, 1.5, 1.5, 1.5, 1.5, 1.5]>} : f32[1, 6]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[C]], %[[INPUT]], %[[C_2]]) {axis = 0} : f32[3, 6]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "constant-pad-by-concat", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6]
  %1 = onnx.Pad(%0) {mode = "constant", pads = [1, 0, 1, 0], value = 1.5} : f32[3, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "constant-pad-by-concat", case = "stays: it does not pad with a constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[12]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "edge", pads = [0, 2], value = 0.0} : f32[14]
// CHECK-NEXT:  onnx.Output(%[[PAD]]) {name = "y"}
builtin.module attributes {rewrite = "constant-pad-by-concat", case = "stays: it does not pad with a constant"} {
  %0 = onnx.Input() {name = "x"} : f32[12]
  %1 = onnx.Pad(%0) {mode = "edge", pads = [0, 2], value = 0.0} : f32[14]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pad-by-gather", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 0, end = 1, start = 0, step = 1} : f32[1, 6]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[SLICE]]) {axis = 0} : f32[3, 6]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[CONCAT]]) {axis = 1, end = 0, start = 2, step = -1} : f32[3, 2]
// CHECK-NEXT:  %[[CONCAT_2:.*]] = onnx.Concat(%[[SLICE_2]], %[[CONCAT]]) {axis = 1} : f32[3, 8]
// CHECK-NEXT:  onnx.Output(%[[CONCAT_2]]) {name = "y"}
builtin.module attributes {rewrite = "pad-by-gather", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6]
  %1 = onnx.Pad(%0) {mode = "reflect", pads = [0, 2, 1, 0], value = 0.0} : f32[3, 8]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pad-by-gather", case = "stays: it pads with a constant"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[PAD]]) {name = "y"}
builtin.module attributes {rewrite = "pad-by-gather", case = "stays: it pads with a constant"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 1]
  %1 = onnx.Pad(%0) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 3, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dynamic-expand-at-full-rank", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "s"} : i64[2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1]} : f32[1, 1]
// CHECK-NEXT:  %[[DYNAMIC_EXPAND:.*]] = onnx.DynamicExpand(%[[RESHAPE]], %[[INPUT_2]]) : f32[_n0, _n1]
// CHECK-NEXT:  onnx.Output(%[[DYNAMIC_EXPAND]]) {name = "y"}
builtin.module attributes {rewrite = "dynamic-expand-at-full-rank", case = "fires", integers = "1 to 3"} {
  %0 = onnx.Input() {name = "x"} : f32[1]
  %1 = onnx.Input() {name = "s"} : i64[2]
  %2 = onnx.DynamicExpand(%0, %1) : f32[_n0, _n1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "dynamic-expand-at-full-rank", case = "stays: the ranks are equal"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "s"} : i64[2]
// CHECK-NEXT:  %[[DYNAMIC_EXPAND:.*]] = onnx.DynamicExpand(%[[INPUT]], %[[INPUT_2]]) : f32[_n0, _n1]
// CHECK-NEXT:  onnx.Output(%[[DYNAMIC_EXPAND]]) {name = "y"}
builtin.module attributes {rewrite = "dynamic-expand-at-full-rank", case = "stays: the ranks are equal"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1]
  %1 = onnx.Input() {name = "s"} : i64[2]
  %2 = onnx.DynamicExpand(%0, %1) : f32[_n0, _n1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expand-last-axis-by-matmul", case = "fires: two free sizes are not merged"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, length, 1]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 8], [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]>} : f32[1, 8]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[INPUT]], %[[C]]) : f32[batch, length, 8]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL]]) {name = "y"}
builtin.module attributes {rewrite = "expand-last-axis-by-matmul", case = "fires: two free sizes are not merged"} {
  %x = onnx.Input() {name = "x"} : f32[batch, length, 1]
  %y = onnx.Expand(%x) {shape = [dim<batch>, dim<length>, 8]} : f32[batch, length, 8]
  onnx.Output(%y) {name = "y"}
}
