"""One model through import, a pipeline and emit."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block

from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx import Op
from onnxc.dialects.onnx.ir import RANDOM
from onnxc.dialects.onnx.quantizers import Levels
from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile
from onnxc.emitting.example_sizes import NoExample
from onnxc.emitting.model import emit_for
from onnxc.emitting.packing import Packer
from onnxc.files.reader import LoadedModel
from onnxc.files.writer import EmittedModel
from onnxc.importing.graph_inputs import Pins, input_types
from onnxc.importing.model import import_model
from onnxc.importing.size_conditions import SizeCondition, SizeConditions
from onnxc.monitor import Monitor
from onnxc.passes.bounding.bound_sizes import BoundSizes
from onnxc.passes.bounding.padder import Unpaddable
from onnxc.passes.driver.refusal import Refusal
from onnxc.passes.driver.session import Pass, Session
from onnxc.passes.noise_as_inputs import NoiseAsInputs
from onnxc.passes.round_weights import RoundWeights, WeightType
from onnxc.passes.standard_passes import Canonicalize, VerifyLegal
from onnxc.pipelines.pipeline import build_pipeline, default_pipeline, run_passes
from onnxc.results.growth import bytes_by_node
from onnxc.results.ports import Signature


@dataclass(frozen=True)
class Source:
    """A model as the user wants it read: with these sizes pinned, and cut at these outputs."""

    model: LoadedModel
    input_shapes: Pins | None = None
    outputs: Sequence[str] | None = None
    most_selected: int = 0  # the bound of each padded selection, if the user gave one
    takes_noise: bool = False  # whether inputs stand for its random ops
    conditions: Sequence[SizeCondition] = ()  # on its free sizes, which a compilation has found
    channels_last: Sequence[str] = ()  # the inputs and outputs that were made so
    int8_edges: Mapping[str, Levels] = field(default_factory=dict)  # likewise
    weights: WeightType | None = None  # to which they are to be rounded

    def imported(
        self, names: Iterator[str] | None = None, conditions: SizeConditions | None = None
    ) -> ModuleOp:
        module = import_model(self.model, self.input_shapes, self.outputs, names, conditions)
        if self.takes_noise:
            NoiseAsInputs().apply(Session(), module)
        return module

    def imported_or_its_inputs(self) -> Block:
        """onnxruntime may run what onnxc cannot import."""
        try:
            return self.imported().body.block
        except LegalizationError:
            types = input_types(self.model.proto.graph, self.input_shapes or {})
            return Block([Op.build("Input", (), {"name": n}, (t,)) for n, t in types.items()])


@dataclass(frozen=True)
class Compilation:
    module: ModuleOp
    session: Session
    profile: Profile
    model: EmittedModel
    source: Source
    source_signature: Signature
    source_bytes_by_node: Mapping[str, int]
    needs_runtime: bool = False  # whether only a run on the real runtime can show it right

    @property
    def is_unchanged(self) -> bool:
        """Whether the source is itself the result."""
        return self.model.verbatim is not None and not self.profile.target.format

    @property
    def signature(self) -> Signature:
        return self.source_signature if self.is_unchanged else Signature.of(self.graph)

    @property
    def graph(self) -> Block:
        return self.module.body.block


def compile_loaded(
    model: LoadedModel,
    profile: Profile,
    input_shapes: Pins | None = None,
    outputs: Sequence[str] | None = None,
    pipeline: str | None = None,
    disabled: Sequence[str] = (),
    monitor: Monitor | None = None,
) -> Compilation:
    source = Source(model, input_shapes, outputs)
    return compile_source(source, profile, pipeline, disabled, monitor)


def compile_source(
    source: Source,
    profile: Profile,
    pipeline: str | None = None,
    disabled: Sequence[str] = (),
    monitor: Monitor | None = None,
) -> Compilation:
    passes = build_pipeline(default_pipeline(profile) if pipeline is None else pipeline)
    passes = [*passes, RoundWeights(source.weights)] if source.weights else passes
    return _Attempt(source, passes, disabled, monitor or Monitor()).with_added_ports(profile)


@dataclass(frozen=True)
class _Attempt:
    """Each method tries the one below it in several ways."""

    source: Source
    passes: Sequence[Pass]
    disabled: Sequence[str]
    monitor: Monitor

    def with_added_ports(self, profile: Profile) -> Compilation:
        """Noise and counts change how a model is called, so they come last, unless asked for."""
        if self.source.most_selected and not self._pads:
            with suppress(Refusal, Unpaddable):
                return self._padding.with_added_ports(profile)
        try:
            return self._from_lowest_release(profile)
        except Refusal as refusal:
            attempt, blockers = self, refusal.blockers
            if not self.source.takes_noise and any(b.op.kind in RANDOM for b in blockers):
                attempt = replace(self, source=replace(self.source, takes_noise=True))
            elif any(b.depends_on_data for b in blockers) and not self._pads:
                attempt = self._padding
            if attempt is self or profile.keeps_untested:
                raise
            try:
                return attempt.with_added_ports(profile)
            except Unpaddable as failure:
                refusal.head = f"{profile.name} cannot run this model, with padding or without."
                refusal.obstacles = failure.obstacles
                raise refusal from None

    @property
    def _padding(self) -> "_Attempt":
        padding = Canonicalize(), BoundSizes(self.source.most_selected)
        return replace(self, passes=[*padding, *self.passes])

    @property
    def _pads(self) -> bool:
        return any(isinstance(step, BoundSizes) for step in self.passes)

    def _from_lowest_release(self, profile: Profile) -> Compilation:
        """A target with no release falls back on the lowest release from which the model runs."""
        later = () if "@" in profile.name else profile.releases[1:]
        if later:
            with suppress(Refusal):
                return self._under_conditions(profile)

            def compiles(candidate: Profile) -> bool:
                with suppress(Refusal):
                    return bool(replace(self, monitor=Monitor())._under_conditions(candidate))
                return False

            # A later start only drops releases, so what compiles from one does from all after it.
            starts = [resolve(f"{profile.name}@{release}+") for release in later]
            profile = starts[bisect_left(starts, True, hi=len(starts) - 1, key=compiles)]
        return self._under_conditions(profile)

    def _under_conditions(self, profile: Profile) -> Compilation:
        """Sizes that the source takes only by accident are given up last."""
        try:
            return self._with_sizes_declared(profile, lenient=False)
        except Refusal as refusal:
            if refusal.has_free_sizes and self._has_lenient_conditions():
                return self._with_sizes_declared(profile, lenient=True)
            raise

    def _has_lenient_conditions(self) -> bool:
        graph = self.source.imported(conditions=SizeConditions(lenient=False)).body.block
        return SizeConditions(lenient=True).learn(graph)

    def _with_sizes_declared(self, profile: Profile, lenient: bool) -> Compilation:
        """Free sizes keep their names in the file, unless only example numbers let it load."""
        try:
            return self._once(profile, lenient)
        except Refusal as refusal:
            if not (profile.with_example_sizes and refusal.has_free_sizes):
                raise
            with suppress(NoExample):
                return self._once(profile.with_example_sizes, lenient)
            raise

    def _once(self, profile: Profile, lenient: bool) -> Compilation:
        monitor, session, conditions = (
            self.monitor,
            Session(profile, self.disabled),
            SizeConditions(lenient),
        )
        with monitor.stage("import"):
            module = self.source.imported(session.names, conditions)
        monitor.transformed("import", module)
        if conditions.used:  # no name stands for a multiple as the runtime checks shapes
            profile = session.profile = profile.with_example_sizes or profile
        source, graph = replace(self.source, conditions=[*conditions.used]), module.body.block
        signature, sizes = Signature.of(graph), bytes_by_node(graph)
        packer = Packer.of(graph, source.model.stored_types)
        run_passes(self.passes, session, module, monitor)
        if RoundWeights.name in session.approximations:
            packer = replace(packer or Packer([]), were_rounded=True)
        # A pipeline may pick a release where the target names none, but never overrules the target.
        if "@" in profile.name or session.select("").target is not profile.target:
            session.profile = profile
        run_passes([VerifyLegal()], session, module, monitor)
        final = session.select("")
        with monitor.stage("emit"):
            emitted = emit_for(graph, final, source.model.proto, packer)
        nodes, most = len(emitted.proto.graph.node), final.target.most_padded_nodes
        if session.padded and nodes > most and not source.most_selected:
            raise LegalizationError(
                f"Padded, the model has {nodes:,} nodes, and {final.name} loads at most {most:,} "
                "in good time. --max-selected N lifts this limit, and a small N needs fewer."
            )
        return Compilation(module, session, final, emitted, source, signature, sizes)
