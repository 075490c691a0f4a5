// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "conv-on-fixed-channels", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, channels, 4, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 4, 1, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[INPUT]]) {shape = [1, 4, 4, 4]} : f32[1, 4, 4, 4]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[RESHAPE]], %[[INPUT_2]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-on-fixed-channels", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[1, channels, 4, 4]
  %y = onnx.Input() {name = "w"} : f32[2, 4, 1, 1]
  %c = onnx.Conv(%x, %y) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[1, 2, 4, 4]
  onnx.Output(%c) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "conv-on-fixed-channels", case = "stays: the channels are fixed"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[batch, 3, 4, 4]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 3, 1, 1]
// CHECK-NEXT:  %[[CONV:.*]] = onnx.Conv(%[[INPUT]], %[[INPUT_2]]) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[batch, 2, 4, 4]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "conv-on-fixed-channels", case = "stays: the channels are fixed"} {
  %x = onnx.Input() {name = "x"} : f32[batch, 3, 4, 4]
  %y = onnx.Input() {name = "w"} : f32[2, 3, 1, 1]
  %c = onnx.Conv(%x, %y) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[batch, 2, 4, 4]
  onnx.Output(%c) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "range-as-running-total", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[], [2]>} : i64[]
// CHECK-NEXT:  %[[EXPAND:.*]] = onnx.Expand(%[[C]]) {shape = [dim<n>]} : i64[n]
// CHECK-NEXT:  %[[CUM_SUM:.*]] = onnx.CumSum(%[[EXPAND]]) {axis = 0, exclusive = 1, reverse = 0} : i64[n]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[], [1]>} : i64[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[CUM_SUM]], %[[C_2]]) : i64[n]
// CHECK-NEXT:  onnx.Output(%[[ADD]]) {name = "y"}
builtin.module attributes {rewrite = "range-as-running-total", case = "fires", declines = "never"} {
  %x = onnx.Input() {name = "x"} : f32[n]
  %r = onnx.Range() {delta = 2, limit = dim<2*n + 1>, start = 1} : i64[n]
  onnx.Output(%r) {name = "y"}
}
