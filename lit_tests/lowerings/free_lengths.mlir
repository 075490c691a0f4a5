// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "slice-to-a-plain-end", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, n]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = dim<n - 1>, start = 0, step = 2} : f32[2, floordiv(n, 2)]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "slice-to-a-plain-end", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, n]
  %y = onnx.Slice(%x) {axis = 1, end = dim<2*floordiv(n, 2)>, start = 0, step = 2} : f32[2, floordiv(n, 2)]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "slice-to-a-plain-end", case = "stays: another input sets its end"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, n]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "z"} : f32[m]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = dim<min(m, n)>, start = 0, step = 2} : f32[2, floordiv(min(m, n) + 1, 2)]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "slice-to-a-plain-end", case = "stays: another input sets its end"} {
  %x = onnx.Input() {name = "x"} : f32[2, n]
  %z = onnx.Input() {name = "z"} : f32[m]
  %y = onnx.Slice(%x) {axis = 1, end = dim<min(m, n)>, start = 0, step = 2} : f32[2, floordiv(min(m, n) + 1, 2)]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "free-slice-as-gather", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, n]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[INPUT]], %[[INPUT]]) {axis = 1} : f32[2, 2*n]
// CHECK-NEXT:  %[[RANGE:.*]] = onnx.Range() {delta = 1, limit = dim<n>, start = 0} : i64[n]
// CHECK-NEXT:  %[[RETYPE:.*]] = onnx.Retype(%[[RANGE]]) {to = element<f32>} : f32[n]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[], [1.0]>} : f32[]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RETYPE]], %[[C]]) : f32[n]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<f32[], [0.0]>} : f32[]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[MUL]], %[[C_2]]) : f32[n]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[ADD]]) : f32[n]
// CHECK-NEXT:  %[[RETYPE_2:.*]] = onnx.Retype(%[[RELU]]) {to = element<i64>} : i64[n]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[CONCAT]], %[[RETYPE_2]]) {axis = 1} : f32[2, n]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "free-slice-as-gather", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, n]
  %1 = onnx.Concat(%0, %0) {axis = 1} : f32[2, 2*n]
  %2 = onnx.Slice(%1) {axis = 1, end = dim<n>, start = 0, step = 1} : f32[2, n]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "free-slice-as-gather", case = "stays: it goes to the end"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, n]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = dim<n>, start = 0, step = 2} : f32[2, floordiv(n + 1, 2)]
// CHECK-NEXT:  onnx.Output(%[[SLICE]]) {name = "y"}
builtin.module attributes {rewrite = "free-slice-as-gather", case = "stays: it goes to the end"} {
  %x = onnx.Input() {name = "x"} : f32[2, n]
  %y = onnx.Slice(%x) {axis = 1, end = dim<n>, start = 0, step = 2} : f32[2, floordiv(n + 1, 2)]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "range-from-a-table", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n]
// CHECK:       %[[PAD:.*]] = onnx.Pad(%{{.*}}) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[n, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[PAD]]) {axis = 1, end = 2, start = 1, step = 1} : f32[n, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[SLICE]]) {axis = 0, end = dim<min(512, n)>, start = 0, step = 1} : f32[min(512, n), 1]
// CHECK:       %[[SLICE_3:.*]] = onnx.Slice(%{{.*}}) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD_2:.*]] = onnx.Pad(%[[SLICE_3]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 1], value = 0.0} : f32[1, 1, 1, 2]
// CHECK-NEXT:  %[[SLICE_4:.*]] = onnx.Slice(%[[PAD_2]]) {axis = 3, end = 2, start = 1, step = 1} : f32[1, 1, 1, 1]
// CHECK-NEXT:  %[[PAD_3:.*]] = onnx.Pad(%[[SLICE_4]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 511], value = 0.0} : f32[1, 1, 1, 512]
// CHECK:       %[[ADD:.*]] = onnx.Add(%{{.*}}, %{{.*}}) : f32[1, 512]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%{{.*}}, %[[ADD]]) {axis = 1} : f32[1, min(512, n) + 512]
// CHECK-NEXT:  %[[SLICE_5:.*]] = onnx.Slice(%[[CONCAT]]) {axis = 1, end = dim<min(512, n) + 512>, start = 512, step = 1} : f32[1, min(512, n)]
// CHECK-NEXT:  %[[SLICE_6:.*]] = onnx.Slice(%[[SLICE_5]]) {axis = 1, end = 1, start = 0, step = 1} : f32[1, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[SLICE_5]], %[[SLICE_6]]) : f32[1, min(512, n)]
// CHECK:       %[[ADD_2:.*]] = onnx.Add(%[[SUB]], %{{.*}}) : f32[1, min(512, n)]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "range-from-a-table", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[n]
  %1 = onnx.Range() {delta = 1, limit = dim<min(512, n)>, start = 0} : i64[min(512, n)]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "range-from-a-table", case = "stays: its length has no bound"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[n]
// CHECK-NEXT:  %[[RANGE:.*]] = onnx.Range() {delta = 1, limit = dim<n>, start = 0} : i64[n]
// CHECK-NEXT:  onnx.Output(%[[RANGE]]) {name = "y"}
builtin.module attributes {rewrite = "range-from-a-table", case = "stays: its length has no bound"} {
  %0 = onnx.Input() {name = "x"} : f32[n]
  %1 = onnx.Range() {delta = 1, limit = dim<n>, start = 0} : i64[n]
  onnx.Output(%1) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pad-by-the-most-and-cut", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, n]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = dim<n>, start = 0, step = 2} : f32[2, floordiv(n + 1, 2)]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SLICE]], %[[SLICE]]) {axis = 1} : f32[2, 2*floordiv(n + 1, 2)]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[CONCAT]]) {axis = 1, end = dim<2*floordiv(n + 1, 2) - 1>, start = 0, step = 1} : f32[2, 2*floordiv(n + 1, 2) - 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE_2]]) {mode = "constant", pads = [0, 0, 0, 1], value = 0.0} : f32[2, 2*floordiv(n + 1, 2)]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[PAD]]) {axis = 1, end = dim<n>, start = 0, step = 1} : f32[2, n]
// CHECK-NEXT:  onnx.Output(%[[SLICE_3]]) {name = "y"}
builtin.module attributes {rewrite = "pad-by-the-most-and-cut", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, n]
  %1 = onnx.Slice(%0) {axis = 1, end = dim<n>, start = 0, step = 2} : f32[2, floordiv(n + 1, 2)]
  %2 = onnx.Concat(%1, %1) {axis = 1} : f32[2, 2*floordiv(n + 1, 2)]
  %3 = onnx.Slice(%2) {axis = 1, end = dim<2*floordiv(n + 1, 2) - 1>, start = 0, step = 1} : f32[2, 2*floordiv(n + 1, 2) - 1]
  %4 = onnx.Pad(%3) {mode = "constant", pads = [0, 0, 0, dim<-2*floordiv(n + 1, 2) + n + 1>], value = 0.0} : f32[2, n]
  onnx.Output(%4) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "pad-by-the-most-and-cut", case = "stays: it reflects"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, n]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 1, end = dim<n>, start = 0, step = 2} : f32[2, floordiv(n + 1, 2)]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SLICE]], %[[SLICE]]) {axis = 1} : f32[2, 2*floordiv(n + 1, 2)]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[CONCAT]]) {axis = 1, end = dim<2*floordiv(n + 1, 2) - 1>, start = 0, step = 1} : f32[2, 2*floordiv(n + 1, 2) - 1]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[SLICE_2]]) {mode = "reflect", pads = [0, 0, 0, dim<-2*floordiv(n + 1, 2) + n + 1>], value = 0.0} : f32[2, n]
// CHECK-NEXT:  onnx.Output(%[[PAD]]) {name = "y"}
builtin.module attributes {rewrite = "pad-by-the-most-and-cut", case = "stays: it reflects"} {
  %0 = onnx.Input() {name = "x"} : f32[2, n]
  %1 = onnx.Slice(%0) {axis = 1, end = dim<n>, start = 0, step = 2} : f32[2, floordiv(n + 1, 2)]
  %2 = onnx.Concat(%1, %1) {axis = 1} : f32[2, 2*floordiv(n + 1, 2)]
  %3 = onnx.Slice(%2) {axis = 1, end = dim<2*floordiv(n + 1, 2) - 1>, start = 0, step = 1} : f32[2, 2*floordiv(n + 1, 2) - 1]
  %4 = onnx.Pad(%3) {mode = "reflect", pads = [0, 0, 0, dim<-2*floordiv(n + 1, 2) + n + 1>], value = 0.0} : f32[2, n]
  onnx.Output(%4) {name = "y"}
}
