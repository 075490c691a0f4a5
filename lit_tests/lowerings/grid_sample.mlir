// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "grid-sample-aligned-with-zeros", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2, 4, 2]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT_2]]) {axis = 3, end = 2, start = 1, step = 1} : f32[1, 2, 4, 1]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[SLICE]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[ADD]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%[[MUL]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT_2]]) {axis = 3, end = 1, start = 0, step = 1} : f32[1, 2, 4, 1]
// CHECK:       %[[ADD_2:.*]] = onnx.Add(%[[SLICE_2]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[ADD_2]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[SUB_2:.*]] = onnx.Sub(%[[MUL_2]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[MUL_3:.*]] = onnx.Mul(%[[SUB]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[SUB_3:.*]] = onnx.Sub(%[[MUL_3]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[MUL_4:.*]] = onnx.Mul(%[[SUB_2]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK:       %[[SUB_4:.*]] = onnx.Sub(%[[MUL_4]], %{{.*}}) : f32[1, 2, 4, 1]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SUB_4]], %[[SUB_3]]) {axis = 3} : f32[1, 2, 4, 2]
// CHECK-NEXT:  %[[GRID_SAMPLE:.*]] = onnx.GridSample(%[[INPUT]], %[[CONCAT]]) {align_corners = 1, mode = "linear", padding_mode = "zeros"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[GRID_SAMPLE]]) {name = "y"}
builtin.module attributes {rewrite = "grid-sample-aligned-with-zeros", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 2]
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 4, 2]
  %2 = onnx.GridSample(%0, %1) {align_corners = 0, mode = "linear", padding_mode = "zeros"} : f32[1, 1, 2, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "grid-sample-aligned-with-zeros", case = "stays: the GridSample has align_corners = 1"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2, 4, 2]
// CHECK-NEXT:  %[[GRID_SAMPLE:.*]] = onnx.GridSample(%[[INPUT]], %[[INPUT_2]]) {align_corners = 1, mode = "linear", padding_mode = "zeros"} : f32[1, 1, 2, 4]
// CHECK-NEXT:  onnx.Output(%[[GRID_SAMPLE]]) {name = "y"}
builtin.module attributes {rewrite = "grid-sample-aligned-with-zeros", case = "stays: the GridSample has align_corners = 1"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 2]
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 4, 2]
  %2 = onnx.GridSample(%0, %1) {align_corners = 1, mode = "linear", padding_mode = "zeros"} : f32[1, 1, 2, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "grid-sample-from-gather", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[1, 1, 3, 2]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[1, 2, 4, 2]
// CHECK:       %[[SLICE:.*]] = onnx.Slice(%{{.*}}) {axis = 2, end = 2, start = 1, step = 1} : f32[1, 8, 1]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[SLICE]], %{{.*}}) : f32[1, 8, 1]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[ADD]], %{{.*}}) : f32[1, 8, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%{{.*}}) {axis = 2, end = 1, start = 0, step = 1} : f32[1, 8, 1]
// CHECK:       %[[ADD_2:.*]] = onnx.Add(%[[SLICE_2]], %{{.*}}) : f32[1, 8, 1]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[ADD_2]], %{{.*}}) : f32[1, 8, 1]
// CHECK:       %[[PAD:.*]] = onnx.Pad(%[[INPUT]]) {mode = "constant", pads = [0, 0, 1, 1, 0, 0, 1, 1], value = 0.0} : f32[1, 1, 5, 4]
// CHECK:       %[[TRANSPOSE:.*]] = onnx.Transpose(%{{.*}}) {perm = [1, 0, 2]} : f32[1, 1, 20]
// CHECK:       %[[ROUND:.*]] = onnx.Round(%{{.*}}) : f32[1, 8]
// CHECK:       %[[ADD_3:.*]] = onnx.Add(%[[ROUND]], %{{.*}}) : f32[1, 8]
// CHECK-NEXT:  %[[CLIP:.*]] = onnx.Clip(%[[ADD_3]]) {max = 4, min = 0} : f32[1, 8]
// CHECK:       %[[MUL_3:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : i64[1, 8]
// CHECK:       %[[GATHER:.*]] = onnx.Gather(%{{.*}}, %{{.*}}) {axis = 1} : f32[1, 8]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "grid-sample-from-gather", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[1, 1, 3, 2]
  %1 = onnx.Input() {name = "w"} : f32[1, 2, 4, 2]
  %2 = onnx.GridSample(%0, %1) {align_corners = 1, mode = "nearest", padding_mode = "zeros"} : f32[1, 1, 2, 4]
  onnx.Output(%2) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "affine-grid-from-sum", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 3]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 3, start = 2, step = 1} : f32[2, 2, 1]
// CHECK-NEXT:  %[[RESHAPE:.*]] = onnx.Reshape(%[[SLICE]]) {shape = [2, 1, 1, 2]} : f32[2, 1, 1, 2]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 2, start = 1, step = 1} : f32[2, 2, 1]
// CHECK-NEXT:  %[[RESHAPE_2:.*]] = onnx.Reshape(%[[SLICE_2]]) {shape = [2, 1, 1, 2]} : f32[2, 1, 1, 2]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[1, 5, 1, 1]
// CHECK-NEXT:  %[[MUL:.*]] = onnx.Mul(%[[RESHAPE_2]], %[[C]]) : f32[2, 5, 1, 2]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[RESHAPE]], %[[MUL]]) : f32[2, 5, 1, 2]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[INPUT]]) {axis = 2, end = 1, start = 0, step = 1} : f32[2, 2, 1]
// CHECK-NEXT:  %[[RESHAPE_3:.*]] = onnx.Reshape(%[[SLICE_3]]) {shape = [2, 1, 1, 2]} : f32[2, 1, 1, 2]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[1, 1, 6, 1]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[RESHAPE_3]], %[[C_2]]) : f32[2, 1, 6, 2]
// CHECK-NEXT:  %[[ADD_2:.*]] = onnx.Add(%[[ADD]], %[[MUL_2]]) : f32[2, 5, 6, 2]
// CHECK-NEXT:  onnx.Output(%[[ADD_2]]) {name = "y"}
builtin.module attributes {rewrite = "affine-grid-from-sum", case = "fires", declines = "never"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 2, 3]
  %1 = onnx.AffineGrid(%0) {align_corners = 0, size = [2, 3, 5, 6]} : f32[2, 5, 6, 2]
  onnx.Output(%1) {name = "y"}
}
