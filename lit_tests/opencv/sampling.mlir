// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "grid-sample-by-flow-warp", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2, 4, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT_2]]) {axis = 3, end = 2, start = 1, step = 1} : f32[1, 2, 4, 1]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[SLICE]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[ADD]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT_2]]) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 2, 4, 1]
// CHECK:       %[[ADD_2:.*]] = onnx.Add(%[[SLICE_2]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[ADD_2]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 1, 1, 0, 0, 1, 1], value = 0.0} : f32[1, 1, 5, 4]
// CHECK:       %[[ADD_3:.*]] = onnx.Add(%{{.*}}, %{{.*}}) : f32[1, 1, 2, 4]
// CHECK:       %[[ADD_4:.*]] = onnx.Add(%{{.*}}, %{{.*}}) : f32[1, 1, 2, 4]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%[[ADD_3]], %{{.*}}) : f32[1, 1, 2, 4]
// CHECK:       %[[SUB_2:.*]] = onnx.Sub(%[[ADD_4]], %{{.*}}) : f32[1, 1, 2, 4]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SUB]], %[[SUB_2]]) {axis = 1} : f32[1, 2, 2, 4]
// CHECK-NEXT:  %[[PAD_2:.*]] = onnx.Pad(%[[CONCAT]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 3, 0], value = 0.0} : f32[1, 2, 5, 4]
// CHECK-NEXT:  %[[FLOW_WARP:.*]] = opencv.FlowWarp(%[[PAD]], %[[PAD_2]]) : f32[1, 1, 5, 4]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[FLOW_WARP]]) {axis = 2, end = 2, start = 0, step = 1} : f32[1, 1, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[SLICE_3]]) {name = "y"}
builtin.module attributes {rewrite = "grid-sample-by-flow-warp", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 2]
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 4, 2]
  %2 = onnx.GridSample(%0, %1) {align_corners = 1, mode = "linear", padding_mode = "zeros"} : f32[1, 1, 2, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "grid-sample-by-flow-warp", case = "stays: it is not bilinear on a live grid"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2, 4, 2]
// CHECK-NEXT:  %[[GRID_SAMPLE:.*]] = onnx.GridSample(%[[INPUT]], %[[INPUT_2]]) {align_corners = 0, mode = "nearest", padding_mode = "zeros"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[GRID_SAMPLE]]) {name = "y"}
builtin.module attributes {rewrite = "grid-sample-by-flow-warp", case = "stays: it is not bilinear on a live grid"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 2]
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 4, 2]
  %2 = onnx.GridSample(%0, %1) {align_corners = 0, mode = "nearest", padding_mode = "zeros"} : f32[1, 1, 2, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-by-flow-warp", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[500, 8]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "i"} : i64[400]
// CHECK:       %[[NEG:.*]] = onnx.Neg(%{{.*}}) : f32[400]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[NEG]]) {max = 1, min = 0} : f32[400]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[CLIP]], %{{.*}}) : f32[400]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%{{.*}}, %[[MUL]]) : f32[400]
// CHECK-NEXT:  %[[RELU:.*]] = onnx.Relu(%[[ADD]]) : f32[400]
// CHECK:       %[[TRANSPOSE:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 1, 3, 2]} : f32[1, 1, 8, 500]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%{{.*}}, %{{.*}}) : f32[1, 1, 1, 400]
// CHECK:       %[[CONCAT:.*]] = onnx.Concat(%[[SUB]], %{{.*}}) {axis = 1} : f32[1, 2, 1, 400]
// CHECK-NEXT:  %[[PAD:.*]] = onnx.Pad(%[[CONCAT]]) {mode = "constant", pads = [0, 0, 0, 0, 0, 0, 0, 100], value = 0.0} : f32[1, 2, 1, 500]
// CHECK-NEXT:  %[[FLOW_WARP:.*]] = opencv.FlowWarp(%{{.*}}, %[[PAD]]) : f32[1, 8, 1, 500]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[FLOW_WARP]]) {axis = 3, end = 400, start = 0, step = 1} : f32[1, 8, 1, 400]
// CHECK:       %[[TRANSPOSE_2:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 1, 3, 2]} : f32[1, 1, 400, 8]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "gather-by-flow-warp", case = "fires", integers = "-500 to 499"} {
  %x = onnx.Input() {name = "x"} : f32[500, 8]
  %i = onnx.Input() {name = "i"} : i64[400]
  %y = onnx.Gather(%x, %i) {axis = 0} : f32[400, 8]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "gather-by-flow-warp", case = "stays: standard ops will do"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[4, 3]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "i"} : i64[5]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[INPUT_2]]) {axis = 0} : f32[5, 3]
// CHECK-NEXT:  onnx.Output(%[[GATHER]]) {name = "y"}
builtin.module attributes {rewrite = "gather-by-flow-warp", case = "stays: standard ops will do"} {
  %x = onnx.Input() {name = "x"} : f32[4, 3]
  %i = onnx.Input() {name = "i"} : i64[5]
  %y = onnx.Gather(%x, %i) {axis = 0} : f32[5, 3]
  onnx.Output(%y) {name = "y"}
}
