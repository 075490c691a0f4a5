// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "elementwise-at-preferred-rank", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 2, 3]} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[RESHAPE]]) {to = element<i64>} : i64[1, 1, 2, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[RETYPE]]) {shape = [2, 3]} : i64[2, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "elementwise-at-preferred-rank", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3]
  %1 = onnx.Retype(%0) {to = element<i64>} : i64[2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "elementwise-at-preferred-rank", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : bool[1, 1, 2, 3]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[INPUT]]) {to = element<f32>} : f32[1, 1, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[RETYPE]]) {name = "y"}
builtin.module attributes {rewrite = "elementwise-at-preferred-rank", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : bool[1, 1, 2, 3]
  %1 = onnx.Retype(%0) {to = element<f32>} : f32[1, 1, 2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "axis-op-at-preferred-rank", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 3, 2]} : f32[1, 1, 3, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 1, 3, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [3, 1]} : f32[3, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "axis-op-at-preferred-rank", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.Slice(%0) {axis = 1, end = 1, start = 0, step = 1} : f32[3, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "axis-op-at-preferred-rank", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 3, end = 2, start = 5, step = -2} : f32[1, 1, 1, 2]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "axis-op-at-preferred-rank", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 6]
  %1 = onnx.Slice(%0) {axis = 3, end = 2, start = 5, step = -2} : f32[1, 1, 1, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduction-at-preferred-rank", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 3, 2]} : f32[1, 1, 3, 2]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[RESHAPE]]) {axes = [3]} : f32[1, 1, 3, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[REDUCE_SUM]]) {shape = [3, 1]} : f32[3, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "reduction-at-preferred-rank", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 2]
  %1 = onnx.ReduceSum(%0) {axes = [1]} : f32[3, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "reduction-at-preferred-rank", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
// CHECK-NEXT:  %[[REDUCE_SUM:.*]] = onnx.ReduceSum(%[[INPUT]]) {axes = [3]} : f32[1, 1, 2, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_SUM]]) {name = "y"}
builtin.module attributes {rewrite = "reduction-at-preferred-rank", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 3]
  %1 = onnx.ReduceSum(%0) {axes = [3]} : f32[1, 1, 2, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-at-preferred-rank", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : i64[1, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 4, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 1, 4, 4]} : f32[1, 1, 4, 4]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [4]} : i64[4]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[RESHAPE]], %[[RESHAPE_2]]) {axis = 3} : f32[1, 1, 4, 4]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[GATHER]]) {shape = [1, 4, 1, 4]} : f32[1, 4, 1, 4]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "gather-at-preferred-rank", case = "fires", integers = "0 to 2"} {
  %0 = onnx.Input() {name = "x"} : i64[1, 4]
  %1 = onnx.Input() {name = "w"} : f32[1, 4, 4]
  %2 = onnx.Gather(%1, %0) {axis = 2} : f32[1, 4, 1, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-at-preferred-rank", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 8, 1]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[6]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[INPUT_2]]) {axis = 2} : f32[1, 1, 6, 1]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-at-preferred-rank", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 8, 1]
  %1 = onnx.Input() {name = "w"} : i64[6]
  %2 = onnx.Gather(%0, %1) {axis = 2} : f32[1, 1, 6, 1]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pad-at-preferred-rank", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[3, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 3, 3]} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[RESHAPE]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 3, 4]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[PAD]]) {shape = [3, 4]} : f32[3, 4]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "pad-at-preferred-rank", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[3, 3]
  %1 = onnx.Pad(%0) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[3, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pad-at-preferred-rank", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[PAD]]) {name = "y"}
builtin.module attributes {rewrite = "pad-at-preferred-rank", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 1]
  %1 = onnx.Pad(%0) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 3, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pad-as-height", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 6]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 1, 6]} : f32[1, 1, 1, 6]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[RESHAPE]]) {mode = "constant", pads = [0, 0, 1, 0, 0, 0, 1, 0], value = 1.5} : f32[1, 1, 3, 6]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[PAD]]) {shape = [3, 6]} : f32[3, 6]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "pad-as-height", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 6]
  %1 = onnx.Pad(%0) {mode = "constant", pads = [1, 0, 1, 0], value = 1.5} : f32[3, 6]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pad-as-height", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "edge", pads = [0, 0, 1, 0, 0, 0, 1, 0], value = 0.0} : f32[1, 1, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[PAD]]) {name = "y"}
builtin.module attributes {rewrite = "pad-as-height", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 3]
  %1 = onnx.Pad(%0) {mode = "edge", pads = [0, 0, 1, 0, 0, 0, 1, 0], value = 0.0} : f32[1, 1, 3, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expand-at-preferred-rank", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 3, 4]} : f32[1, 1, 3, 4]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[RESHAPE]]) {shape = [1, 2, 3, 4]} : f32[1, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[EXPAND]]) {shape = [2, 3, 4]} : f32[2, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "expand-at-preferred-rank", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 4]
  %1 = onnx.Expand(%0) {shape = [2, 3, 4]} : f32[2, 3, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "expand-at-preferred-rank", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 1]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[INPUT]]) {shape = [1, 1, 3, 2]} : f32[1, 1, 3, 2]
// CHECK-NEXT:  onnx.Output(%[[EXPAND]]) {name = "y"}
builtin.module attributes {rewrite = "expand-at-preferred-rank", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 1]
  %1 = onnx.Expand(%0) {shape = [1, 1, 3, 2]} : f32[1, 1, 3, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tile-at-preferred-rank", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 2, 2]} : f32[1, 1, 2, 2]
// CHECK-NEXT:  %[[TILE:.*]] = onnx.Tile(%[[RESHAPE]]) {repeats = [1, 1, 1, 2]} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TILE]]) {shape = [2, 4]} : f32[2, 4]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "tile-at-preferred-rank", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2]
  %1 = onnx.Tile(%0) {repeats = [1, 2]} : f32[2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "tile-at-preferred-rank", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[TILE:.*]] = onnx.Tile(%[[INPUT]]) {repeats = [1, 2, 5, 1]} : f32[1, 2, 5, 1]
// CHECK-NEXT:  onnx.Output(%[[TILE]]) {name = "y"}
builtin.module attributes {rewrite = "tile-at-preferred-rank", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 1, 1]
  %1 = onnx.Tile(%0) {repeats = [1, 2, 5, 1]} : f32[1, 2, 5, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "transpose-at-preferred-rank", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 1, 2, 4]} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[RESHAPE]]) {perm = [0, 1, 3, 2]} : f32[1, 1, 4, 2]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[TRANSPOSE]]) {shape = [4, 2]} : f32[4, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "transpose-at-preferred-rank", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 4]
  %1 = onnx.Transpose(%0) {perm = [1, 0]} : f32[4, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "transpose-at-preferred-rank", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2, 5]
// CHECK-NEXT:  %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [0, 2, 3, 1]} : f32[1, 2, 5, 3]
// CHECK-NEXT:  onnx.Output(%[[TRANSPOSE]]) {name = "y"}
builtin.module attributes {rewrite = "transpose-at-preferred-rank", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 2, 5]
  %1 = onnx.Transpose(%0) {perm = [0, 2, 3, 1]} : f32[1, 2, 5, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "elementwise-at-preferred-rank", case = "fires: the row stays behind free sizes"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, length, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [dim<batch>, dim<length>, 1, 3]} : f32[batch, length, 1, 3]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[RESHAPE]]) : f32[batch, length, 1, 3]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[RELU]]) {shape = [dim<batch>, dim<length>, 3]} : f32[batch, length, 3]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "elementwise-at-preferred-rank", case = "fires: the row stays behind free sizes"} {
  %x = onnx.Input() {name = "x"} : f32[batch, length, 3]
  %y = onnx.Relu(%x) : f32[batch, length, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "number-at-the-rank-of-the-result", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, length, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [1, 1, 1]} : f32[1, 1, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[RESHAPE]]) : f32[batch, length, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "number-at-the-rank-of-the-result", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[batch, length, 3]
  %z = onnx.Input() {name = "z"} : f32[]
  %y = onnx.Add(%x, %z) : f32[batch, length, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "number-at-the-rank-of-the-result", case = "stays: it is a row"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, length, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[3]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[batch, length, 3]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "number-at-the-rank-of-the-result", case = "stays: it is a row"} {
  %x = onnx.Input() {name = "x"} : f32[batch, length, 3]
  %z = onnx.Input() {name = "z"} : f32[3]
  %y = onnx.Add(%x, %z) : f32[batch, length, 3]
  onnx.Output(%y) {name = "y"}
}
