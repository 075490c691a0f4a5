"""The passes that a pipeline may name."""

from onnxc.passes import apply_rewrite, boundary, noise_as_inputs, round_weights, standard_passes
from onnxc.passes.bounding import bound_sizes
from onnxc.passes.driver.session import Pass
from onnxc.passes.opencv import planes
from onnxc.passes.tf import layout, splits

BUILT_IN_PASSES: tuple[type[Pass], ...] = (
    standard_passes.Canonicalize,
    standard_passes.RaiseIdioms,
    bound_sizes.BoundSizes,
    noise_as_inputs.NoiseAsInputs,
    boundary.CarryAsFloat,
    boundary.FitRanks,
    boundary.FitNames,
    standard_passes.Lower,
    standard_passes.CleanUp,
    planes.ActivationsOnPlanes,
    layout.ChannelsLast,
    splits.SlicesAsSplits,
    boundary.IsolateOutputs,
    boundary.ReadEveryInput,
    standard_passes.SeparateHazards,
    round_weights.RoundWeights,
    standard_passes.VerifyLegal,
    apply_rewrite.ApplyRewrite,
)
