// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "max-pool-indices-from-argmax", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 5, 5]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [1, 1], kernel_shape = [2, 2], pads = [0, 0, 0, 0], storage_order = 0, strides = [2, 2]} : f32[1, 1, 2, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 3, start = 0, step = 2} : f32[1, 1, 2, 5]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 4, start = 1, step = 2} : f32[1, 1, 2, 5]
// CHECK:       %[[CONCAT:.*]] = onnx.Concat(%{{.*}}, %{{.*}}) {axis = 2} : f32[1, 1, 2, 10]
// CHECK:       %[[SLICE_3:.*]] = onnx.Slice(%{{.*}}) {axis = 3, end = 3, start = 0, step = 2} : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[SLICE_4:.*]] = onnx.Slice(%{{.*}}) {axis = 3, end = 4, start = 1, step = 2} : f32[1, 2, 2, 2]
// CHECK:       %[[CONCAT_2:.*]] = onnx.Concat(%{{.*}}, %{{.*}}) {axis = 2} : f32[1, 2, 2, 4]
// CHECK:       %[[ARG_MAX:.*]] = onnx.ArgMax(%{{.*}}) {axis = 2, select_last_index = 0} : i64[1, 1, 1, 4]
// CHECK:       %[[GATHER:.*]] = onnx.Gather(%{{.*}}, %{{.*}}) {axis = 0} : i64[4]
// CHECK:       %[[ADD:.*]] = onnx.Add(%{{.*}}, %{{.*}}) : i64[1, 1, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y0"}
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y1"}
builtin.module attributes {rewrite = "max-pool-indices-from-argmax", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 5, 5]
  %1, %2 = onnx.MaxPool(%0) {dilations = [1, 1], kernel_shape = [2, 2], pads = [0, 0, 0, 0], storage_order = 1, strides = [2, 2]} : f32[1, 1, 2, 2], i64[1, 1, 2, 2]
  onnx.Output(%1) {name = "y0"}
  onnx.Output(%2) {name = "y1"}
}

// -----

// CHECK-LABEL: rewrite = "max-pool-indices-from-argmax", case = "stays"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 1, 1]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[2, 3, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "max-pool-indices-from-argmax", case = "stays"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 1, 1]
  %1 = onnx.MaxPool(%0) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[2, 3, 1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "lp-pool-from-average-pool", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 32]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[INPUT]]) : f32[1, 3, 32]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [3.0]>} : f32[]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[ABS]], %[[C]]) : f32[1, 3, 32]
// CHECK-NEXT:  %[[AVERAGE_POOL:.*]] = onnx.AveragePool(%[[POW]]) {count_include_pad = 0, dilations = [1], kernel_shape = [2], pads = [0, 0], strides = [1]} : f32[1, 3, 31]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [2.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[AVERAGE_POOL]], %[[C_2]]) : f32[1, 3, 31]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [0.3333{{[0-9]*}}]>} : f32[]
// CHECK-NEXT:  %[[POW_2:.*]] = onnx.Pow(%[[MUL]], %[[C_3]]) : f32[1, 3, 31]
// CHECK-NEXT:  onnx.Output(%[[POW_2]]) {name = "y"}
builtin.module attributes {rewrite = "lp-pool-from-average-pool", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 32]
  %1 = onnx.LpPool(%0) {dilations = [1], kernel_shape = [2], p = 3, pads = [0, 0], strides = [1]} : f32[1, 3, 31]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pool-planes-then-depth", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 4, 4, 3]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [2, 8, 4, 3]} : f32[2, 8, 4, 3]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[RESHAPE]]) {dilations = [1, 1], kernel_shape = [3, 2], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[2, 8, 2, 2]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[MAX_POOL]]) {shape = [2, 2, 4, 4]} : f32[2, 2, 4, 4]
// CHECK-NEXT:  %[[MAX_POOL_2:.*]] = onnx.MaxPool(%[[RESHAPE_2]]) {dilations = [1, 1], kernel_shape = [2, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[2, 2, 3, 4]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[MAX_POOL_2]]) {shape = [2, 2, 3, 2, 2]} : f32[2, 2, 3, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "pool-planes-then-depth", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 4, 4, 3]
  %1 = onnx.MaxPool(%0) {dilations = [1, 1, 1], kernel_shape = [2, 3, 2], pads = [0, 0, 0, 0, 0, 0], storage_order = 0, strides = [1, 1, 1]} : f32[2, 2, 3, 2, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pool-planes-then-depth", case = "stays: it has at most two dimensions"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 1, 1]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[2, 3, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "pool-planes-then-depth", case = "stays: it has at most two dimensions"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 1, 1]
  %1 = onnx.MaxPool(%0) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[2, 3, 1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-pool-after-pad", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 2, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 1, 0, 0, 2], value = -3.4028234663852886e+38} : f32[4, 2, 6]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[PAD]]) {dilations = [1], kernel_shape = [3], pads = [0, 0], storage_order = 0, strides = [1]} : f32[4, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "max-pool-after-pad", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 2, 3]
  %1 = onnx.MaxPool(%0) {dilations = [1], kernel_shape = [3], pads = [1, 2], storage_order = 0, strides = [1]} : f32[4, 2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-pool-after-pad", case = "stays: it has no pads"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 1, 1]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[2, 3, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "max-pool-after-pad", case = "stays: it has no pads"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 1, 1]
  %1 = onnx.MaxPool(%0) {dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[2, 3, 1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-pool-after-edge-pad", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 2, 3]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "edge", pads = [0, 0, 1, 0, 0, 2], value = 0.0} : f32[4, 2, 6]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[PAD]]) {dilations = [1], kernel_shape = [3], pads = [0, 0], storage_order = 0, strides = [1]} : f32[4, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "max-pool-after-edge-pad", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 2, 3]
  %1 = onnx.MaxPool(%0) {dilations = [1], kernel_shape = [3], pads = [1, 2], storage_order = 0, strides = [1]} : f32[4, 2, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-pool-after-edge-pad", case = "stays: the MaxPool has dilations = [2]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 2, 3]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [2], kernel_shape = [3], pads = [1, 2], storage_order = 0, strides = [1]} : f32[4, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "max-pool-after-edge-pad", case = "stays: the MaxPool has dilations = [2]"} {
  %0 = onnx.Input() {name = "x"} : f32[4, 2, 3]
  %1 = onnx.MaxPool(%0) {dilations = [2], kernel_shape = [3], pads = [1, 2], storage_order = 0, strides = [1]} : f32[4, 2, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "average-pool-after-pad", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 2, 2]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 1, 1, 0, 0, 1, 1], value = 0.0} : f32[1, 3, 4, 4]
// CHECK-NEXT:  %[[AVERAGE_POOL:.*]] = onnx.AveragePool(%[[PAD]]) {count_include_pad = 0, dilations = [1, 1], kernel_shape = [3, 3], pads = [0, 0, 0, 0], strides = [3, 3]} : f32[1, 3, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[AVERAGE_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "average-pool-after-pad", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 2, 2]
  %1 = onnx.AveragePool(%0) {count_include_pad = 1, dilations = [1, 1], kernel_shape = [3, 3], pads = [1, 1, 1, 1], strides = [3, 3]} : f32[1, 3, 1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "average-pool-after-pad", case = "stays: it has no pads"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[AVERAGE_POOL:.*]] = onnx.AveragePool(%[[INPUT]]) {count_include_pad = 0, dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[AVERAGE_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "average-pool-after-pad", case = "stays: it has no pads"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.AveragePool(%0) {count_include_pad = 0, dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 2, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-pool-at-common-stride", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 6, 7]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [1, 1], kernel_shape = [2, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[2, 3, 5, 7]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[MAX_POOL]]) {axis = 2, end = 5, start = 0, step = 2} : f32[2, 3, 3, 7]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "max-pool-at-common-stride", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 6, 7]
  %1 = onnx.MaxPool(%0) {dilations = [1, 1], kernel_shape = [2, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [2, 1]} : f32[2, 3, 3, 7]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-pool-at-common-stride", case = "stays: the MaxPool has strides = [2, 2]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 6, 7]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [1, 1], kernel_shape = [2, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [2, 2]} : f32[2, 3, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "max-pool-at-common-stride", case = "stays: the MaxPool has strides = [2, 2]"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 6, 7]
  %1 = onnx.MaxPool(%0) {dilations = [1, 1], kernel_shape = [2, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [2, 2]} : f32[2, 3, 3, 4]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "average-pool-at-common-stride", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[5, 2, 3, 8]
// CHECK-NEXT:  %[[AVERAGE_POOL:.*]] = onnx.AveragePool(%[[INPUT]]) {count_include_pad = 0, dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[5, 2, 3, 8]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[AVERAGE_POOL]]) {axis = 3, end = 7, start = 0, step = 3} : f32[5, 2, 3, 3]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "average-pool-at-common-stride", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[5, 2, 3, 8]
  %1 = onnx.AveragePool(%0) {count_include_pad = 0, dilations = [1, 1], kernel_shape = [1, 1], pads = [0, 0, 0, 0], strides = [1, 3]} : f32[5, 2, 3, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "average-pool-at-common-stride", case = "stays: its strides are equal"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[AVERAGE_POOL:.*]] = onnx.AveragePool(%[[INPUT]]) {count_include_pad = 0, dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[AVERAGE_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "average-pool-at-common-stride", case = "stays: its strides are equal"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 2, 4]
  %1 = onnx.AveragePool(%0) {count_include_pad = 0, dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 1, 2, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "average-pool-from-conv", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 2, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[4, 1, 1, 2], [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]>} : f32[4, 1, 1, 2]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[C]]) {dilations = [1, 2], group = 4, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 4, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "average-pool-from-conv", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 2, 4]
  %1 = onnx.AveragePool(%0) {count_include_pad = 0, dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 4, 2, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "average-pool-from-conv", case = "stays: the AveragePool has pads = [0, 0, 0, 1]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 2, 4]
// CHECK-NEXT:  %[[AVERAGE_POOL:.*]] = onnx.AveragePool(%[[INPUT]]) {count_include_pad = 0, dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 1], strides = [1, 1]} : f32[1, 4, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[AVERAGE_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "average-pool-from-conv", case = "stays: the AveragePool has pads = [0, 0, 0, 1]"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 2, 4]
  %1 = onnx.AveragePool(%0) {count_include_pad = 0, dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 1], strides = [1, 1]} : f32[1, 4, 2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pool-axis-by-axis", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 4, 4]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [2, 1], kernel_shape = [2, 1], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[1, 4, 2, 4]
// CHECK-NEXT:  %[[MAX_POOL_2:.*]] = onnx.MaxPool(%[[MAX_POOL]]) {dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[1, 4, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL_2]]) {name = "y"}
builtin.module attributes {rewrite = "pool-axis-by-axis", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 4, 4]
  %1 = onnx.MaxPool(%0) {dilations = [2, 2], kernel_shape = [2, 2], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[1, 4, 2, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pool-axis-by-axis", case = "stays: the MaxPool has pads = [0, 0, 0, 1]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 4, 4]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [2, 2], kernel_shape = [2, 2], pads = [0, 0, 0, 1], storage_order = 0, strides = [1, 1]} : f32[1, 4, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "pool-axis-by-axis", case = "stays: the MaxPool has pads = [0, 0, 0, 1]"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 4, 4]
  %1 = onnx.MaxPool(%0) {dilations = [2, 2], kernel_shape = [2, 2], pads = [0, 0, 0, 1], storage_order = 0, strides = [1, 1]} : f32[1, 4, 2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pool-from-reduction", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 2, start = 0, step = 1} : f32[1, 8, 2]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [8, 1, 2, 1]} : f32[8, 1, 2, 1]
// CHECK-NEXT:  %[[REDUCE_MEAN:.*]] = onnx.ReduceMean(%[[RESHAPE]]) {axes = [2]} : f32[8, 1, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[REDUCE_MEAN]]) {shape = [1, 8, 1]} : f32[1, 8, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "pool-from-reduction", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 3]
  %1 = onnx.AveragePool(%0) {count_include_pad = 0, dilations = [1], kernel_shape = [2], pads = [0, 0], strides = [3]} : f32[1, 8, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pool-from-reduction", case = "stays: the AveragePool has dilations = [2]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 8, 3]
// CHECK-NEXT:  %[[AVERAGE_POOL:.*]] = onnx.AveragePool(%[[INPUT]]) {count_include_pad = 0, dilations = [2], kernel_shape = [2], pads = [0, 0], strides = [3]} : f32[1, 8, 1]
// CHECK-NEXT:  onnx.Output(%[[AVERAGE_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "pool-from-reduction", case = "stays: the AveragePool has dilations = [2]"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 8, 3]
  %1 = onnx.AveragePool(%0) {count_include_pad = 0, dilations = [2], kernel_shape = [2], pads = [0, 0], strides = [3]} : f32[1, 8, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-pool-from-slices", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 2, 4]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 3, end = 2, start = 0, step = 1} : f32[1, 4, 2, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 3, end = 4, start = 2, step = 1} : f32[1, 4, 2, 2]
// CHECK-NEXT:  %[[MAX:.*]] = onnx.Max(%[[SLICE]], %[[SLICE_2]]) : f32[1, 4, 2, 2]
// CHECK-NEXT:  onnx.Output(%[[MAX]]) {name = "y"}
builtin.module attributes {rewrite = "max-pool-from-slices", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 2, 4]
  %1 = onnx.MaxPool(%0) {dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 0], storage_order = 0, strides = [1, 1]} : f32[1, 4, 2, 2]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-pool-from-slices", case = "stays: the MaxPool has pads = [0, 0, 0, 1]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 4, 2, 4]
// CHECK-NEXT:  %[[MAX_POOL:.*]] = onnx.MaxPool(%[[INPUT]]) {dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 1], storage_order = 0, strides = [1, 1]} : f32[1, 4, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "max-pool-from-slices", case = "stays: the MaxPool has pads = [0, 0, 0, 1]"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 4, 2, 4]
  %1 = onnx.MaxPool(%0) {dilations = [1, 2], kernel_shape = [1, 2], pads = [0, 0, 0, 1], storage_order = 0, strides = [1, 1]} : f32[1, 4, 2, 3]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "average-pool-from-slices", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 32]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 31, start = 0, step = 1} : f32[1, 3, 31]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 32, start = 1, step = 1} : f32[1, 3, 31]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SLICE]], %[[SLICE_2]]) : f32[1, 3, 31]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[ADD]], %[[C]]) : f32[1, 3, 31]
// CHECK-NEXT:  onnx.Output(%[[MUL]]) {name = "y"}
builtin.module attributes {rewrite = "average-pool-from-slices", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 32]
  %1 = onnx.AveragePool(%0) {count_include_pad = 0, dilations = [1], kernel_shape = [2], pads = [0, 0], strides = [1]} : f32[1, 3, 31]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "average-pool-from-slices", case = "stays: the AveragePool has pads = [0, 1]"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 32]
// CHECK-NEXT:  %[[AVERAGE_POOL:.*]] = onnx.AveragePool(%[[INPUT]]) {count_include_pad = 0, dilations = [1], kernel_shape = [2], pads = [0, 1], strides = [1]} : f32[1, 3, 32]
// CHECK-NEXT:  onnx.Output(%[[AVERAGE_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "average-pool-from-slices", case = "stays: the AveragePool has pads = [0, 1]"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 32]
  %1 = onnx.AveragePool(%0) {count_include_pad = 0, dilations = [1], kernel_shape = [2], pads = [0, 1], strides = [1]} : f32[1, 3, 32]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "global-pool-on-image", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 6, 5]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [2, 6, 1, 5]} : f32[2, 6, 1, 5]
// CHECK-NEXT:  %[[GLOBAL_MAX_POOL:.*]] = onnx.GlobalMaxPool(%[[RESHAPE]]) : f32[2, 6, 1, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[GLOBAL_MAX_POOL]]) {shape = [2, 6, 1]} : f32[2, 6, 1]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_2]]) {name = "y"}
builtin.module attributes {rewrite = "global-pool-on-image", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 6, 5]
  %1 = onnx.GlobalMaxPool(%0) : f32[2, 6, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "global-pool-on-image", case = "stays: it is on an image"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
// CHECK-NEXT:  %[[GLOBAL_MAX_POOL:.*]] = onnx.GlobalMaxPool(%[[INPUT]]) : f32[1, 1, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[GLOBAL_MAX_POOL]]) {name = "y"}
builtin.module attributes {rewrite = "global-pool-on-image", case = "stays: it is on an image"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 3]
  %1 = onnx.GlobalMaxPool(%0) : f32[1, 1, 1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "global-pool-from-reduction", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 3, 5, 5]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[INPUT]]) {axes = [2, 3]} : f32[1, 3, 1, 1]
// CHECK-NEXT:  onnx.Output(%[[REDUCE_MAX]]) {name = "y"}
builtin.module attributes {rewrite = "global-pool-from-reduction", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 3, 5, 5]
  %1 = onnx.GlobalMaxPool(%0) : f32[1, 3, 1, 1]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-unpool-from-scatter", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 2, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[1, 2, 2, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[32]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT_2]]) {shape = [8]} : i64[8]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [8]} : f32[8]
// CHECK-NEXT:  %[[SCATTER_ELEMENTS:.*]] = onnx.ScatterElements(%[[C]], %[[RESHAPE]], %[[RESHAPE_2]]) {axis = 0, reduction = "none"} : f32[32]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[SCATTER_ELEMENTS]]) {shape = [1, 2, 4, 4]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[RESHAPE_3]]) {name = "y"}
builtin.module attributes {rewrite = "max-unpool-from-scatter", case = "fires", integers = "0 to 2"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 2, 2]
  %1 = onnx.Input() {name = "w"} : i64[1, 2, 2, 2]
  %2 = onnx.MaxUnpool(%0, %1) {kernel_shape = [2, 2], strides = [2, 2]} : f32[1, 2, 4, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-unpool-from-scatter", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 2, 2, n]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : i64[1, 2, 2, 2]
// CHECK-NEXT:  %[[MAX_UNPOOL:.*]] = onnx.MaxUnpool(%[[INPUT]], %[[INPUT_2]]) {kernel_shape = [2, 2], strides = [2, 2]} : f32[1, 2, 4, 2*n]
// CHECK-NEXT:  onnx.Output(%[[MAX_UNPOOL]]) {name = "y"}
builtin.module attributes {rewrite = "max-unpool-from-scatter", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 2, 2, n]
  %1 = onnx.Input() {name = "w"} : i64[1, 2, 2, 2]
  %2 = onnx.MaxUnpool(%0, %1) {kernel_shape = [2, 2], strides = [2, 2]} : f32[1, 2, 4, 2*n]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "lrn-from-average-pool", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 5, 3, 4]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[INPUT]], %[[INPUT]]) : f32[2, 5, 3, 4]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[MUL]]) {shape = [2, 1, 5, 12]} : f32[2, 1, 5, 12]
// CHECK-NEXT:  %[[AVERAGE_POOL:.*]] = onnx.AveragePool(%[[RESHAPE]]) {count_include_pad = 1, dilations = [1, 1], kernel_shape = [3, 1], pads = [1, 0, 1, 0], strides = [1, 1]} : f32[2, 1, 5, 12]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[AVERAGE_POOL]]) {shape = [2, 5, 3, 4]} : f32[2, 5, 3, 4]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [0.5]>} : f32[]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[RESHAPE_2]], %[[C]]) : f32[2, 5, 3, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL_2]], %[[C_2]]) : f32[2, 5, 3, 4]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {value = dense<f32[], [-0.75]>} : f32[]
// CHECK-NEXT:  %[[POW:.*]] = onnx.Pow(%[[ADD]], %[[C_3]]) : f32[2, 5, 3, 4]
// CHECK-NEXT:  %[[MUL_3:.*]] = onnx.Mul(%[[INPUT]], %[[POW]]) : f32[2, 5, 3, 4]
// CHECK-NEXT:  onnx.Output(%[[MUL_3]]) {name = "y"}
builtin.module attributes {rewrite = "lrn-from-average-pool", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 5, 3, 4]
  %1 = onnx.LRN(%0) {alpha = 0.5, beta = 0.75, bias = 1.0, size = 3} : f32[2, 5, 3, 4]
  onnx.Output(%1) {name = "y"}
}
