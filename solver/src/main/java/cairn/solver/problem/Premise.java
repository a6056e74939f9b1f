package cairn.solver.problem;

import cairn.recipe.Rule;

/** A constraint that an explanation can blame. */
public sealed interface Premise {
  /** Part of the request. */
  record Asked(RequestPart part) implements Premise {}

  /** A rule of a recipe or of the configuration, about a package or virtual. */
  record Ruled(String owner, Rule rule) implements Premise {}

  /**
   * One of the solver's own rules, as it applies to a package and perhaps a variant or dependency.
   */
  record General(Kind kind, String owner, String detail) implements Premise {}

  /** The solver's own rules; the comment on each says what its detail is. */
  enum Kind {
    /** Deprecated versions are not built. */
    DEPRECATED,
    /** The package is not built, so one of its candidates must do. */
    UNBUILDABLE,
    /** A variant exists only under its conditions. */
    VARIANT_CONDITION,
    /** A value, written variant=value, is available only under its condition. */
    VALUE_CONDITION,
    /** A variant keeps its default unless it is set. */
    STICKY,
    /** Values of different groups of a variant do not mix. */
    GROUPS,
    /** Two GPU targets, written with a comma between them, cannot be compiled together. */
    GPU_CLASH,

    /** A virtual is provided only under the provider's conditions. */
    PROVIDES,
    /** The owner, a virtual, has one provider. */
    ONE_PROVIDER,
    /** The owner, a language, has one compiler, since mixing is switched off. */
    ONE_COMPILER,
    /** The owner, a language, needs a compiler that is external or installed. */
    COMPILER,
    /** A member has its family's version. */
    SAME_RELEASE,
    /** A member has its family's origin. */
    SAME_ORIGIN,
    /** The system origin needs an external. */
    SYSTEM_ORIGIN,
    /** CPU targets suit the dependents and the compiler. */
    TARGET,
    /** What is linked together holds one copy of the package. */
    ONE_COPY,
    /** Dependencies form no cycle. */
    ACYCLIC
  }
}
