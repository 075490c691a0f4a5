// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "large-op-in-pieces", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 262144]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 1]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 131072, start = 0, step = 1} : f32[2, 131072]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SLICE]], %[[INPUT_2]]) : f32[2, 131072]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 262144, start = 131072, step = 1} : f32[2, 131072]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[SLICE_2]], %[[INPUT_2]]) : f32[2, 131072]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[ADD]], %[[ADD_2]]) {axis = 1} : f32[2, 262144]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "large-op-in-pieces", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 262144]
  %w = onnx.Input() {name = "w"} : f32[2, 1]
  %y = onnx.Add(%x, %w) : f32[2, 262144]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "large-op-in-pieces", case = "stays: the axis just fits"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 262140]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[INPUT]], %[[INPUT_2]]) : f32[2, 262140]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "large-op-in-pieces", case = "stays: the axis just fits"} {
  %x = onnx.Input() {name = "x"} : f32[2, 262140]
  %w = onnx.Input() {name = "w"} : f32[2, 1]
  %y = onnx.Add(%x, %w) : f32[2, 262140]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "large-op-in-pieces", case = "fires: a Softmax of too many rows"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[65536, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 0, end = 32768, start = 0, step = 1} : f32[32768, 2]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[SLICE]]) {axis = 1} : f32[32768, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 0, end = 65536, start = 32768, step = 1} : f32[32768, 2]
// CHECK-NEXT:  %[[SOFTMAX_2:.*]] = onnx.Softmax(%[[SLICE_2]]) {axis = 1} : f32[32768, 2]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SOFTMAX]], %[[SOFTMAX_2]]) {axis = 0} : f32[65536, 2]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "large-op-in-pieces", case = "fires: a Softmax of too many rows"} {
  %x = onnx.Input() {name = "x"} : f32[65536, 2]
  %y = onnx.Softmax(%x) {axis = 1} : f32[65536, 2]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "large-op-in-pieces", case = "stays: an activation loops"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 262144]
// CHECK-NEXT:  %[[TANH:.*]] = onnx.Tanh(%[[INPUT]]) : f32[2, 262144]
// CHECK-NEXT:  onnx.Output(%[[TANH]]) {name = "y"}
builtin.module attributes {rewrite = "large-op-in-pieces", case = "stays: an activation loops"} {
  %x = onnx.Input() {name = "x"} : f32[2, 262144]
  %y = onnx.Tanh(%x) : f32[2, 262144]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "large-op-in-pieces", case = "stays: it works along the long axis"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 262144]
// CHECK-NEXT:  %[[SOFTMAX:.*]] = onnx.Softmax(%[[INPUT]]) {axis = 1} : f32[1, 262144]
// CHECK-NEXT:  onnx.Output(%[[SOFTMAX]]) {name = "y"}
builtin.module attributes {rewrite = "large-op-in-pieces", case = "stays: it works along the long axis"} {
  %x = onnx.Input() {name = "x"} : f32[1, 262144]
  %y = onnx.Softmax(%x) {axis = 1} : f32[1, 262144]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "long-slice-in-pieces", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 524288]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 262144, start = 1, step = 2} : f32[1, 131072]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 524288, start = 262145, step = 2} : f32[1, 131072]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SLICE]], %[[SLICE_2]]) {axis = 1} : f32[1, 262144]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "long-slice-in-pieces", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 524288]
  %y = onnx.Slice(%x) {axis = 1, end = 524288, start = 1, step = 2} : f32[1, 262144]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "long-slice-in-pieces", case = "stays: the axis just fits"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 524288]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 524280, start = 1, step = 2} : f32[1, 262140]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "long-slice-in-pieces", case = "stays: the axis just fits"} {
  %x = onnx.Input() {name = "x"} : f32[1, 524288]
  %y = onnx.Slice(%x) {axis = 1, end = 524280, start = 1, step = 2} : f32[1, 262140]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "long-concat-of-pieces", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 262144]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 131072, start = 0, step = 1} : f32[1, 131072]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 262144, start = 131072, step = 1} : f32[1, 131072]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SLICE]], %[[SLICE_2]], %[[INPUT_2]]) {axis = 1} : f32[1, 262146]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "long-concat-of-pieces", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 262144]
  %w = onnx.Input() {name = "w"} : f32[1, 2]
  %y = onnx.Concat(%x, %w) {axis = 1} : f32[1, 262146]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "long-concat-of-pieces", case = "stays: the axis just fits"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 262138]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[INPUT_2]]) {axis = 1} : f32[1, 262140]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "long-concat-of-pieces", case = "stays: the axis just fits"} {
  %x = onnx.Input() {name = "x"} : f32[1, 262138]
  %w = onnx.Input() {name = "w"} : f32[1, 2]
  %y = onnx.Concat(%x, %w) {axis = 1} : f32[1, 262140]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "large-repetition-in-pieces", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4]
// CHECK-NEXT:  %[[TILE:.*]] = onnx.Tile(%[[INPUT]]) {repeats = [2, 1]} : f32[2, 4]
// CHECK-NEXT:  %[[TILE_2:.*]] = onnx.Tile(%[[TILE]]) {repeats = [1, 32768]} : f32[2, 131072]
// CHECK-NEXT:  %[[TILE_3:.*]] = onnx.Tile(%[[TILE]]) {repeats = [1, 32768]} : f32[2, 131072]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[TILE_2]], %[[TILE_3]]) {axis = 1} : f32[2, 262144]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "large-repetition-in-pieces", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 4]
  %y = onnx.Tile(%x) {repeats = [2, 65536]} : f32[2, 262144]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "large-repetition-in-pieces", case = "stays: the axis just fits"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4]
// CHECK-NEXT:  %[[TILE:.*]] = onnx.Tile(%[[INPUT]]) {repeats = [2, 65535]} : f32[2, 262140]
// CHECK-NEXT:  onnx.Output(%[[TILE]]) {name = "y"}
builtin.module attributes {rewrite = "large-repetition-in-pieces", case = "stays: the axis just fits"} {
  %x = onnx.Input() {name = "x"} : f32[1, 4]
  %y = onnx.Tile(%x) {repeats = [2, 65535]} : f32[2, 262140]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "long-window-op-in-pieces", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 262144]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 3], [0.5, -1.0, 2.0]>} : f32[1, 1, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 131073, start = 0, step = 1} : f32[1, 1, 131073]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[SLICE]], %[[C]]) {dilations = [1], group = 1, pads = [1, 0], strides = [1]} : f32[1, 1, 131072]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 262144, start = 131071, step = 1} : f32[1, 1, 131073]
// CHECK-NEXT:  %[[CONV_2:.*]] = onnx.Conv(%[[SLICE_2]], %[[C]]) {dilations = [1], group = 1, pads = [0, 1], strides = [1]} : f32[1, 1, 131072]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[CONV]], %[[CONV_2]]) {axis = 2} : f32[1, 1, 262144]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "long-window-op-in-pieces", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 1, 262144]
  %w = onnx.Constant() {value = dense<f32[1, 1, 3], [0.5, -1.0, 2.0]>} : f32[1, 1, 3]
  %y = onnx.Conv(%x, %w) {dilations = [1], group = 1, pads = [1, 1], strides = [1]} : f32[1, 1, 262144]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "long-window-op-in-pieces", case = "stays: the axis just fits"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 262140]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[1, 1, 3], [0.5, -1.0, 2.0]>} : f32[1, 1, 3]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1], group = 1, pads = [1, 1], strides = [1]} : f32[1, 1, 262140]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "long-window-op-in-pieces", case = "stays: the axis just fits"} {
  %x = onnx.Input() {name = "x"} : f32[1, 1, 262140]
  %w = onnx.Constant() {value = dense<f32[1, 1, 3], [0.5, -1.0, 2.0]>} : f32[1, 1, 3]
  %y = onnx.Conv(%x, %w) {dilations = [1], group = 1, pads = [1, 1], strides = [1]} : f32[1, 1, 262140]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "long-reshape-in-pieces", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 65536]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 2, 131072]} : f32[1, 2, 131072]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 1, end = 1, start = 0, step = 1} : f32[1, 1, 131072]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [1, 131072]} : f32[1, 131072]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[RESHAPE]]) {axis = 1, end = 2, start = 1, step = 1} : f32[1, 1, 131072]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[SLICE_2]]) {shape = [1, 131072]} : f32[1, 131072]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[RESHAPE_2]], %[[RESHAPE_3]]) {axis = 1} : f32[1, 262144]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "long-reshape-in-pieces", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, 4, 65536]
  %y = onnx.Reshape(%x) {shape = [1, 262144]} : f32[1, 262144]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "long-reshape-in-pieces", case = "stays: the axis just fits"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 65535]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 262140]} : f32[1, 262140]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE]]) {name = "y"}
builtin.module attributes {rewrite = "long-reshape-in-pieces", case = "stays: the axis just fits"} {
  %x = onnx.Input() {name = "x"} : f32[1, 4, 65535]
  %y = onnx.Reshape(%x) {shape = [1, 262140]} : f32[1, 262140]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "long-reshape-in-pieces", case = "fires: from a long axis"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 262144]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 131072, start = 0, step = 1} : f32[1, 131072]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 262144, start = 131072, step = 1} : f32[1, 131072]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [1, 1, 131072]} : f32[1, 1, 131072]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[SLICE_2]]) {shape = [1, 1, 131072]} : f32[1, 1, 131072]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[RESHAPE]], %[[RESHAPE_2]]) {axis = 1} : f32[1, 2, 131072]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[CONCAT]]) {shape = [1, 512, 512]} : f32[1, 512, 512]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "long-reshape-in-pieces", case = "fires: from a long axis"} {
  %x = onnx.Input() {name = "x"} : f32[1, 262144]
  %y = onnx.Reshape(%x) {shape = [1, 512, 512]} : f32[1, 512, 512]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "long-reshape-in-pieces", case = "fires: the long axis is kept"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 262144]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 131072, start = 0, step = 1} : f32[1, 131072]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = 262144, start = 131072, step = 1} : f32[1, 131072]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [1, 1, 131072]} : f32[1, 1, 131072]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[SLICE_2]]) {shape = [1, 1, 131072]} : f32[1, 1, 131072]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[RESHAPE]], %[[RESHAPE_2]]) {axis = 2} : f32[1, 1, 262144]
// CHECK-NEXT:  onnx.Output(%[[CONCAT]]) {name = "y"}
builtin.module attributes {rewrite = "long-reshape-in-pieces", case = "fires: the long axis is kept"} {
  %x = onnx.Input() {name = "x"} : f32[1, 262144]
  %y = onnx.Reshape(%x) {shape = [1, 1, 262144]} : f32[1, 1, 262144]
  onnx.Output(%y) {name = "y"}
}
