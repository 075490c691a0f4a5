// RUN: onnxc-opt %s --split-input-file -p apply-rewrite | filecheck %s

// CHECK-LABEL: rewrite = "deform-conv-from-grid-sample", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 5, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 8, 4, 5]
// CHECK:       %[[SLICE:.*]] = onnx.Slice(%{{.*}}) {axis = 2, end = 1, start = 0, step = 1} : f32[2, 4, 1, 20]
// CHECK:       %[[ADD:.*]] = onnx.Add(%{{.*}}, %{{.*}}) : f32[2, 4, 20, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%{{.*}}) {axis = 2, end = 2, start = 1, step = 1} : f32[2, 4, 1, 20]
// CHECK:       %[[ADD_2:.*]] = onnx.Add(%{{.*}}, %{{.*}}) : f32[2, 4, 20, 1]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[ADD]], %{{.*}}) : f32[2, 4, 20, 1]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%[[MUL]], %{{.*}}) : f32[2, 4, 20, 1]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[ADD_2]], %{{.*}}) : f32[2, 4, 20, 1]
// CHECK:       %[[SUB_2:.*]] = onnx.Sub(%[[MUL_2]], %{{.*}}) : f32[2, 4, 20, 1]
// CHECK-NEXT:  %[[CONCAT:.*]] = onnx.Concat(%[[SUB_2]], %[[SUB]]) {axis = 3} : f32[2, 4, 20, 2]
// CHECK-NEXT:  %[[GRID_SAMPLE:.*]] = onnx.GridSample(%[[INPUT]], %[[CONCAT]]) {align_corners = 1, mode = "linear", padding_mode = "zeros"} : f32[2, 3, 4, 20]
// CHECK:       %[[CONV:.*]] = onnx.Conv(%{{.*}}, %{{.*}}) {dilations = [1, 1], group = 1, pads = [0, 0, 0, 0], strides = [1, 1]} : f32[2, 2, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[CONV]]) {name = "y"}
builtin.module attributes {rewrite = "deform-conv-from-grid-sample", case = "fires"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 5, 6]
  %1 = onnx.Input() {name = "w"} : f32[2, 8, 4, 5]
  %2 = onnx.Constant() {value = dense<f32[2, 3, 2, 2], [-1.6, -1.9, -0.1, -0.5, 0.4, -1.3, 0.1, 1.1, -0.5, 0.1, -0.6, -0.1, -0.1, 0.2, -0.7, -0.2, 0.3, -0.8, -0.3, 0.7, -1.6, -0.1, 0.3, 1.0]>} : f32[2, 3, 2, 2]
  %3 = onnx.DeformConv(%0, %2, %1) {group = 1, offset_group = 1} : f32[2, 2, 4, 5]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "deform-conv-from-grid-sample", case = "stays: a size is free"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 5, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[2, 8, 4, n]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {{.*}} : f32[2, 3, 2, 2]
// CHECK-NEXT:  %[[DEFORM_CONV:.*]] = onnx.DeformConv(%[[INPUT]], %[[C]], %[[INPUT_2]]) {group = 1, offset_group = 1} : f32[2, 2, 4, 5]
// CHECK-NEXT:  onnx.Output(%[[DEFORM_CONV]]) {name = "y"}
builtin.module attributes {rewrite = "deform-conv-from-grid-sample", case = "stays: a size is free"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 5, 6]
  %1 = onnx.Input() {name = "w"} : f32[2, 8, 4, n]
  %2 = onnx.Constant() {value = dense<f32[2, 3, 2, 2], [-1.6, -1.9, -0.1, -0.5, 0.4, -1.3, 0.1, 1.1, -0.5, 0.1, -0.6, -0.1, -0.1, 0.2, -0.7, -0.2, 0.3, -0.8, -0.3, 0.7, -1.6, -0.1, 0.3, 1.0]>} : f32[2, 3, 2, 2]
  %3 = onnx.DeformConv(%0, %2, %1) {group = 1, offset_group = 1} : f32[2, 2, 4, 5]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "roi-align-from-samples", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 5, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3, 4]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : i64[3]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%[[INPUT_2]], %{{.*}}) : f32[3, 4]
// CHECK:       %[[SUB:.*]] = onnx.Sub(%[[MUL]], %{{.*}}) : f32[3, 4]
// CHECK:       %[[SLICE:.*]] = onnx.Slice(%{{.*}}) {axis = 1, end = 2, start = 1, step = 1} : f32[3, 1, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%{{.*}}) {axis = 1, end = 4, start = 3, step = 1} : f32[3, 1, 1]
// CHECK-NEXT:  %[[SUB_2:.*]] = onnx.Sub(%[[SLICE_2]], %[[SLICE]]) : f32[3, 1, 1]
// CHECK:       %[[DIV:.*]] = onnx.Div(%[[SUB_2]], %{{.*}}) : f32[3, 1, 1]
// CHECK:       %[[MUL_2:.*]] = onnx.Mul(%[[DIV]], %{{.*}}) : f32[3, 2, 1]
// CHECK-NEXT:  %[[ADD:.*]] = onnx.Add(%[[SLICE]], %[[MUL_2]]) : f32[3, 2, 1]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%{{.*}}) {axis = 1, end = 1, start = 0, step = 1} : f32[3, 1, 1]
// CHECK-NEXT:  %[[SLICE_4:.*]] = onnx.Slice(%{{.*}}) {axis = 1, end = 3, start = 2, step = 1} : f32[3, 1, 1]
// CHECK-NEXT:  %[[SUB_3:.*]] = onnx.Sub(%[[SLICE_4]], %[[SLICE_3]]) : f32[3, 1, 1]
// CHECK:       %[[DIV_2:.*]] = onnx.Div(%[[SUB_3]], %{{.*}}) : f32[3, 1, 1]
// CHECK:       %[[CLIP:.*]] = onnx.Clip(%{{.*}}) {max = 4, min = 0} : f32[3, 2, 2]
// CHECK:       %[[GREATER_OR_EQUAL:.*]] = onnx.GreaterOrEqual(%{{.*}}, %{{.*}}) : bool[3, 2, 2]
// CHECK:       %[[LESS_OR_EQUAL:.*]] = onnx.LessOrEqual(%{{.*}}, %{{.*}}) : bool[3, 2, 2]
// CHECK-NEXT:  %[[AND:.*]] = onnx.And(%[[GREATER_OR_EQUAL]], %[[LESS_OR_EQUAL]]) : bool[3, 2, 2]
// CHECK:       %[[TRANSPOSE:.*]] = onnx.Transpose(%[[INPUT]]) {perm = [1, 0, 2, 3]} : f32[3, 2, 5, 6]
// CHECK:       %[[EXPAND:.*]] = onnx.Expand(%{{.*}}) {shape = [3, 4, 6]} : f32[3, 4, 6]
// CHECK:       %[[CONCAT:.*]] = onnx.Concat(%{{.*}}, %{{.*}}) {axis = 3} : f32[1, 12, 6, 2]
// CHECK-NEXT:  %[[GRID_SAMPLE:.*]] = onnx.GridSample(%{{.*}}, %[[CONCAT]]) {align_corners = 1, mode = "linear", padding_mode = "zeros"} : f32[1, 3, 12, 6]
// CHECK:       %[[AVERAGE_POOL:.*]] = onnx.AveragePool(%{{.*}}) {count_include_pad = 0, dilations = [1, 1], kernel_shape = [2, 2], pads = [0, 0, 0, 0], strides = [2, 2]} : f32[3, 3, 2, 3]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "roi-align-from-samples", case = "fires", integers = "0 to 1"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 5, 6]
  %1 = onnx.Input() {name = "w"} : f32[3, 4]
  %2 = onnx.Input() {name = "v"} : i64[3]
  %3 = onnx.RoiAlign(%0, %1, %2) {coordinate_transformation_mode = "half_pixel", mode = "avg", output_height = 2, output_width = 3, sampling_ratio = 2, spatial_scale = 1.0} : f32[3, 3, 2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "roi-align-from-samples", case = "stays: the number of its samples depends on the boxes"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 5, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3, 4]
// CHECK-NEXT:  %[[INPUT_3:.*]] = onnx.Input() {name = "v"} : i64[3]
// CHECK-NEXT:  %[[ROI_ALIGN:.*]] = onnx.RoiAlign(%[[INPUT]], %[[INPUT_2]], %[[INPUT_3]]) {coordinate_transformation_mode = "half_pixel", mode = "avg", output_height = 2, output_width = 3, sampling_ratio = 0, spatial_scale = 1.0} : f32[3, 3, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[ROI_ALIGN]]) {name = "y"}
builtin.module attributes {rewrite = "roi-align-from-samples", case = "stays: the number of its samples depends on the boxes"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 5, 6]
  %1 = onnx.Input() {name = "w"} : f32[3, 4]
  %2 = onnx.Input() {name = "v"} : i64[3]
  %3 = onnx.RoiAlign(%0, %1, %2) {coordinate_transformation_mode = "half_pixel", mode = "avg", output_height = 2, output_width = 3, sampling_ratio = 0, spatial_scale = 1.0} : f32[3, 3, 2, 3]
  onnx.Output(%3) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "roi-align-from-matmul", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 5, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<i64[2], [1, 0]>} : i64[2]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[C]]) {axis = 0} : f32[2, 2, 5, 6]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {{.*}} : f32[2, 1, 2, 5]
// CHECK-NEXT:  %[[C_3:.*]] = onnx.Constant() {{.*}} : f32[2, 1, 6, 3]
// CHECK-NEXT:  %[[MAT_MUL:.*]] = onnx.MatMul(%[[GATHER]], %[[C_3]]) : f32[2, 2, 5, 3]
// CHECK-NEXT:  %[[MAT_MUL_2:.*]] = onnx.MatMul(%[[C_2]], %[[MAT_MUL]]) : f32[2, 2, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[MAT_MUL_2]]) {name = "y"}
builtin.module attributes {rewrite = "roi-align-from-matmul", case = "fires"} {
  %x = onnx.Input() {name = "x"} : f32[2, 2, 5, 6]
  %boxes = onnx.Constant() {value = dense<f32[2, 4], [0.5, 1.0, 4.5, 3.5, 1.0, 0.0, 5.0, 4.0]>} : f32[2, 4]
  %images = onnx.Constant() {value = dense<i64[2], [1, 0]>} : i64[2]
  %y = onnx.RoiAlign(%x, %boxes, %images) {coordinate_transformation_mode = "half_pixel", mode = "avg", output_height = 2, output_width = 3, sampling_ratio = 0, spatial_scale = 1.0} : f32[2, 2, 2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "roi-align-from-matmul", case = "stays: the RoiAlign has sampling_ratio = 1"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 2, 5, 6]
// CHECK-NEXT:  %[[C:.*]] = onnx.Constant() {value = dense<f32[2, 4], [0.5, 1.0, 4.5, 3.5, 1.0, 0.0, 5.0, 4.0]>} : f32[2, 4]
// CHECK-NEXT:  %[[C_2:.*]] = onnx.Constant() {value = dense<i64[2], [1, 0]>} : i64[2]
// CHECK-NEXT:  %[[ROI_ALIGN:.*]] = onnx.RoiAlign(%[[INPUT]], %[[C]], %[[C_2]]) {coordinate_transformation_mode = "half_pixel", mode = "avg", output_height = 2, output_width = 3, sampling_ratio = 1, spatial_scale = 1.0} : f32[2, 2, 2, 3]
// CHECK-NEXT:  onnx.Output(%[[ROI_ALIGN]]) {name = "y"}
builtin.module attributes {rewrite = "roi-align-from-matmul", case = "stays: the RoiAlign has sampling_ratio = 1"} {
  %x = onnx.Input() {name = "x"} : f32[2, 2, 5, 6]
  %boxes = onnx.Constant() {value = dense<f32[2, 4], [0.5, 1.0, 4.5, 3.5, 1.0, 0.0, 5.0, 4.0]>} : f32[2, 4]
  %images = onnx.Constant() {value = dense<i64[2], [1, 0]>} : i64[2]
  %y = onnx.RoiAlign(%x, %boxes, %images) {coordinate_transformation_mode = "half_pixel", mode = "avg", output_height = 2, output_width = 3, sampling_ratio = 1, spatial_scale = 1.0} : f32[2, 2, 2, 3]
  onnx.Output(%y) {name = "y"}
}

// -----

// CHECK-LABEL: rewrite = "max-roi-pool-from-masks", case = "fires"
// CHECK-NEXT:  %[[INPUT:.*]] = onnx.Input() {name = "x"} : f32[2, 3, 5, 6]
// CHECK-NEXT:  %[[INPUT_2:.*]] = onnx.Input() {name = "w"} : f32[3, 5]
// CHECK-NEXT:  %[[SLICE:.*]] = onnx.Slice(%[[INPUT_2]]) {axis = 1, end = 5, start = 1, step = 1} : f32[3, 4]
// CHECK:       %[[MUL:.*]] = onnx.Mul(%{{.*}}, %{{.*}}) : f32[3, 4, 1, 1]
// CHECK-NEXT:  %[[SIGN:.*]] = onnx.Sign(%[[MUL]]) : f32[3, 4, 1, 1]
// CHECK-NEXT:  %[[ABS:.*]] = onnx.Abs(%[[MUL]]) : f32[3, 4, 1, 1]
// CHECK:       %[[ADD:.*]] = onnx.Add(%[[ABS]], %{{.*}}) : f32[3, 4, 1, 1]
// CHECK-NEXT:  %[[FLOOR:.*]] = onnx.Floor(%[[ADD]]) : f32[3, 4, 1, 1]
// CHECK-NEXT:  %[[MUL_2:.*]] = onnx.Mul(%[[SIGN]], %[[FLOOR]]) : f32[3, 4, 1, 1]
// CHECK-NEXT:  %[[SLICE_2:.*]] = onnx.Slice(%[[INPUT_2]]) {axis = 1, end = 1, start = 0, step = 1} : f32[3, 1]
// CHECK:       %[[CAST:.*]] = onnx.Cast(%{{.*}}) {to = element<i64>} : i64[3]
// CHECK-NEXT:  %[[GATHER:.*]] = onnx.Gather(%[[INPUT]], %[[CAST]]) {axis = 0} : f32[3, 3, 5, 6]
// CHECK-NEXT:  %[[SLICE_3:.*]] = onnx.Slice(%[[MUL_2]]) {axis = 1, end = 1, start = 0, step = 1} : f32[3, 1, 1, 1]
// CHECK-NEXT:  %[[SLICE_4:.*]] = onnx.Slice(%[[MUL_2]]) {axis = 1, end = 3, start = 2, step = 1} : f32[3, 1, 1, 1]
// CHECK-NEXT:  %[[SUB:.*]] = onnx.Sub(%[[SLICE_4]], %[[SLICE_3]]) : f32[3, 1, 1, 1]
// CHECK:       %[[CLIP:.*]] = onnx.Clip(%{{.*}}) {max = inf, min = 1} : f32[3, 1, 1, 1]
// CHECK:       %[[DIV:.*]] = onnx.Div(%[[CLIP]], %{{.*}}) : f32[3, 1, 1, 1]
// CHECK:       %[[GREATER_OR_EQUAL:.*]] = onnx.GreaterOrEqual(%{{.*}}, %{{.*}}) : bool[3, 1, 3, 6]
// CHECK:       %[[CEIL:.*]] = onnx.Ceil(%{{.*}}) : f32[3, 1, 3, 1]
// CHECK-NEXT:  %[[LESS:.*]] = onnx.Less(%{{.*}}, %[[CEIL]]) : bool[3, 1, 3, 6]
// CHECK-NEXT:  %[[AND:.*]] = onnx.And(%[[GREATER_OR_EQUAL]], %[[LESS]]) : bool[3, 1, 3, 6]
// CHECK:       %[[WHERE:.*]] = onnx.Where(%[[AND]], %{{.*}}, %{{.*}}) : f32[3, 15, 3, 6]
// CHECK-NEXT:  %[[REDUCE_MAX:.*]] = onnx.ReduceMax(%[[WHERE]]) {axes = [3]} : f32[3, 15, 3, 1]
// CHECK:       %[[TRANSPOSE:.*]] = onnx.Transpose(%{{.*}}) {perm = [0, 1, 3, 2]} : f32[3, 1, 1, 3]
// CHECK:       onnx.Output(%{{.*}}) {name = "y"}
builtin.module attributes {rewrite = "max-roi-pool-from-masks", case = "fires", declines = "never", floats = "0.1 to 0.9"} {
  %0 = onnx.Input() {name = "x"} : f32[2, 3, 5, 6]
  %1 = onnx.Input() {name = "w"} : f32[3, 5]
  %2 = onnx.MaxRoiPool(%0, %1) {pooled_shape = [2, 3], spatial_scale = 1.0} : f32[3, 3, 2, 3]
  onnx.Output(%2) {name = "y"}
}
