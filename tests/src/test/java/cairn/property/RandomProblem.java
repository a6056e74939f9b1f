package cairn.property;

import cairn.config.ConcretizerSettings;
import cairn.config.ExternalSetting;
import cairn.config.Located;
import cairn.config.PackageSettings;
import cairn.config.SolverSettings;
import cairn.diagnostic.Location;
import cairn.graph.ConcreteNode;
import cairn.graph.External;
import cairn.platform.Architecture;
import cairn.platform.Machine;
import cairn.recipe.MemoryRepository;
import cairn.recipe.PackageDef;
import cairn.recipe.PackageOrigin;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.Repository;
import cairn.recipe.Rule;
import cairn.recipe.Rule.Requirement.Policy;
import cairn.recipe.Variant;
import cairn.recipe.VersionDef;
import cairn.solver.Concretizer;
import cairn.solver.Outcome;
import cairn.solver.Request;
import cairn.solver.problem.Problem;
import cairn.solver.problem.QueryReader;
import cairn.spec.DepType;
import cairn.spec.Spec;
import cairn.version.VersionSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A small repository, configuration and request, drawn from one seed. */
record RandomProblem(List<PackageDef> packages, SolverSettings settings, Request request) {
  static final Machine MACHINE =
      new Machine(new Architecture("linux", "test", "x86_64"), null, List.of());
  static final String VIRTUAL = "v";
  static final String HEAD = "h";
  static final String FLAG = "cflags=-g";
  private static final List<String> ORIGINS = List.of("origin=conda", "origin=source");
  private static final List<String> NAMES = List.of("a", "b", "c1", "d");
  private static final List<String> CONSTRAINTS =
      List.of("@1", "@2", "+x", "~x", "@2~x", "+x", "m=p", "m=q", "m:=q");

  /** A family with the head h, whose members have origins, and may be on the machine. */
  static RandomProblem withFamily(long seed) {
    Random random = new Random(seed * 7919);
    List<PackageDef> packages = new ArrayList<>();
    List<String> names = List.of("a", "b", "c1", HEAD);
    Map<String, PackageSettings> sections = new TreeMap<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      RecipeBuilder r = new RecipeBuilder(name, "test", Location.of(name));
      r.version("2");
      r.version(
          "1",
          null,
          random.nextInt(4) == 0 ? VersionDef.Status.PREFERRED : VersionDef.Status.NORMAL);
      if (i > 0 || random.nextBoolean()) {
        r.variant(Variant.origins(PackageOrigin.CONDA, PackageOrigin.SOURCE));
        if (random.nextBoolean()) {
          r.when(pick(random, ORIGINS)).requires(pick(random, List.of("@1", "@2")), "");
        }
      }
      if (i > 0 || random.nextInt(4) == 0) {
        r.family(HEAD);
      }
      if (name.equals(HEAD)) {
        r.variant(Variant.flag(PackageDef.MIXED, false, "").sticky());
      }
      for (String later : i < 2 ? names.subList(i + 1, 3) : List.<String>of()) {
        if (random.nextInt(4) > 0) {
          r.when(pick(random, List.of("", "", "@1", "origin=source")))
              .dependsOn(
                  later + pick(random, List.of("", "", "@1", "@2")),
                  pick(random, List.of(DepType.BUILD, DepType.LINK)));
        }
      }
      if ((i == 1 || i == 2) && random.nextInt(3) == 0) {
        sections.put(
            name,
            PackageSettings.NONE.adding(
                new ExternalSetting(
                    Spec.parse(name + pick(random, List.of("@1", "@2"))),
                    External.at("/opt"),
                    Location.of("packages.yaml"))));
      }
      packages.add(r.build());
    }
    String request =
        "a"
            + pick(random, List.of("", "", "@1", "@2"))
            + pick(
                random,
                List.of(
                    "",
                    " ^h@1",
                    " ^h origin=source",
                    " ^h origin=system",
                    " ^h+mixed",
                    " ^h@2+mixed ^c1@1",
                    " ^b@1",
                    " ^c1 origin=conda"));
    return installing(
        random,
        new RandomProblem(
            packages,
            settings(sections, Map.of(), false),
            Request.of(List.of(Spec.parse(request)))),
        pick(random, List.of("b@1", "c1 origin=source", "b@2")));
  }

  /** The tool d may have two copies, and is asked for values and flags from several sides. */
  static RandomProblem withCopies(long seed) {
    Random random = new Random(seed * 7919);
    List<String> asked =
        List.of("", "@1", "@2", "+x", "~x", " m=q", " m:=q", " m:=p", " m=p,q", "@1 m:=q");
    RecipeBuilder d = new RecipeBuilder("d", "test", Location.of("d"));
    d.version("1");
    d.version("2");
    d.flag("x", random.nextBoolean(), "");
    d.variant(Variant.multi("m", List.of("p"), "").values("p", "q"));
    if (random.nextInt(4) == 0) {
      d.when("@2").dependsOn("d@1", DepType.BUILD);
    }
    RecipeBuilder a = new RecipeBuilder("a", "test", Location.of("a"));
    RecipeBuilder b = new RecipeBuilder("b", "test", Location.of("b"));
    for (RecipeBuilder r : List.of(a, b)) {
      r.version("1");
      r.dependsOn(
          "d" + pick(random, asked),
          pick(random, List.of(DepType.BUILD, DepType.BUILD, DepType.LINK)));
    }
    a.dependsOn("b", pick(random, List.of(DepType.BUILD, DepType.LINK, DepType.LINK)));
    String request =
        pick(random, List.of("a ^d", "a ^d", "a %d", "d"))
            + pick(random, asked)
            + pick(random, List.of("", " " + FLAG));
    return installing(
        random,
        new RandomProblem(
            List.of(a.build(), b.build(), d.build()),
            settings(Map.of(), Map.of("d", 2), false),
            Request.of(List.of(Spec.parse(request)))),
        "d" + pick(random, asked));
  }

  /** At times, an earlier answer stands for what is installed. */
  private static RandomProblem installing(Random random, RandomProblem bare, String earlier) {
    List<ConcreteNode> installed =
        random.nextInt(3) == 0
                && bare.solver(bare.packages).solve(Request.of(List.of(Spec.parse(earlier))))
                    instanceof Outcome.Solved solved
            ? solved.graph().nodes()
            : List.of();
    return new RandomProblem(bare.packages, bare.settings, bare.request.reusing(installed));
  }

  static RandomProblem of(long seed) {
    Random random = new Random(seed);
    boolean withVirtual = random.nextBoolean();
    List<PackageDef> packages = new ArrayList<>();
    for (int i = 0; i < NAMES.size(); i++) {
      packages.add(recipe(random, i, withVirtual));
    }
    RandomProblem bare =
        new RandomProblem(packages, settings(random), Request.of(List.of(root(random, "a"))));
    return installing(random, bare, pick(random, NAMES) + pick(random, List.of("@1", "+x", "")));
  }

  Concretizer solver(List<PackageDef> recipes) {
    return new Concretizer(new MemoryRepository(recipes), settings, MACHINE);
  }

  Problem problem() {
    Repository repository = new MemoryRepository(packages);
    return new Problem(
        repository,
        settings,
        MACHINE,
        QueryReader.read(
            request.roots(), request.reusable(), List.of(), repository, settings, MACHINE));
  }

  private static <T> T pick(Random random, List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  private static String perhaps(Random random, int oneIn) {
    return random.nextInt(oneIn) == 0 ? " " + pick(random, CONSTRAINTS) : "";
  }

  private static PackageDef recipe(Random random, int index, boolean withVirtual) {
    RecipeBuilder r = new RecipeBuilder(NAMES.get(index), "test", Location.of(NAMES.get(index)));
    r.version(
        "1",
        null,
        pick(
            random,
            List.of(
                VersionDef.Status.NORMAL,
                VersionDef.Status.NORMAL,
                VersionDef.Status.PREFERRED,
                VersionDef.Status.DEPRECATED)));
    r.version("2");
    Variant flag = Variant.flag("x", random.nextBoolean(), "");
    r.when(random.nextInt(6) == 0 ? "@2" : "")
        .variant(random.nextInt(5) == 0 ? flag.sticky() : flag);
    if (random.nextInt(4) == 0) {
      Variant choice =
          random.nextBoolean()
              ? Variant.single("m", "p", "")
              : Variant.multi("m", List.of("p"), "");
      r.when(random.nextBoolean() ? "+x" : "")
          .variant(choice.values("p").valueWhen("q", random.nextBoolean() ? "@1" : ""));
    }
    if (withVirtual && index >= 2) {
      r.when(perhaps(random, 4)).provides(VIRTUAL + pick(random, List.of("", "@:1", "@:2")));
    }
    for (int rules = index == 0 ? 2 + random.nextInt(2) : random.nextInt(3); rules > 0; rules--) {
      depend(random, r, index, withVirtual);
    }
    if (random.nextInt(3) == 0) {
      r.when(perhaps(random, 2))
          .conflicts(
              random.nextInt(3) == 0
                  ? "^" + pick(random, NAMES) + perhaps(random, 1)
                  : pick(random, CONSTRAINTS),
              "");
    }
    if (random.nextInt(6) == 0) {
      r.when(perhaps(random, 2))
          .requires(
              pick(random, List.of(Policy.ONE_OF, Policy.ANY_OF)),
              List.of(pick(random, CONSTRAINTS), "@1+x"),
              "");
    }
    return r.build();
  }

  /** Mostly on a later package; the rest can form cycles. */
  private static void depend(Random random, RecipeBuilder r, int index, boolean withVirtual) {
    List<String> later = NAMES.subList(index + 1, NAMES.size());
    boolean backward = random.nextInt(8) == 0;
    if (later.isEmpty() && !backward) {
      return;
    }
    String name = pick(random, backward ? NAMES : later);
    if (name.equals(NAMES.get(index))) {
      return;
    }
    String spec =
        withVirtual && index < 2 && random.nextInt(3) == 0
            ? VIRTUAL + pick(random, List.of("", "", "@2:"))
            : name + perhaps(random, 3);
    String when =
        random.nextInt(8) == 0
            ? "^" + pick(random, NAMES) + perhaps(random, 2)
            : perhaps(random, backward ? 1 : 2);
    r.when(when).dependsOn(spec, pick(random, List.of(DepType.BUILD, DepType.LINK, DepType.RUN)));
  }

  private static SolverSettings settings(Random random) {
    Map<String, PackageSettings> sections = new TreeMap<>();
    Location location = Location.of("packages.yaml");
    for (String name : NAMES.subList(1, NAMES.size())) {
      PackageSettings section =
          new PackageSettings(
              null,
              random.nextInt(6) == 0
                  ? List.of(new Located<>(VersionSet.parse("1"), location))
                  : List.of(),
              random.nextInt(6) == 0
                  ? List.of(new Located<>(Spec.parse("+x"), location))
                  : List.of(),
              Map.of(),
              List.of(),
              List.of(),
              List.of());
      if (random.nextInt(8) == 0) {
        section =
            section
                .adding(
                    new ExternalSetting(
                        Spec.parse(name + pick(random, List.of("@1", "@3~x"))),
                        External.at("/opt/" + name),
                        location))
                .withBuildable(new Located<>(random.nextBoolean(), location));
      }
      if (random.nextInt(8) == 0) {
        section =
            section.withRequirements(
                List.of(
                    new Rule.Requirement(
                        pick(random, List.of(Policy.values())),
                        List.of(Spec.parse(pick(random, CONSTRAINTS))),
                        "",
                        Spec.ANY,
                        location)));
      }
      sections.put(name, section);
    }
    List<Located<Spec>> providers =
        Stream.of("d", "c1")
            .limit(random.nextInt(3))
            .map(name -> new Located<>(Spec.named(name), location))
            .toList();
    sections.put(
        SolverSettings.ALL,
        new PackageSettings(
            null,
            List.of(),
            List.of(),
            Map.of(VIRTUAL, providers),
            List.of(),
            List.of(),
            List.of()));
    return settings(
        sections, random.nextBoolean() ? Map.of("d", 2) : Map.of(), random.nextInt(4) == 0);
  }

  private static SolverSettings settings(
      Map<String, PackageSettings> sections, Map<String, Integer> copies, boolean deprecated) {
    ConcretizerSettings usual = ConcretizerSettings.defaults();
    return new SolverSettings(
        sections,
        new ConcretizerSettings(
            usual.reuse(),
            usual.unify(),
            copies,
            ConcretizerSettings.Mixing.ANYWHERE,
            true,
            true,
            deprecated,
            usual.origins(),
            usual.timeout()));
  }

  private static Spec root(Random random, String name) {
    List<String> known = List.of("", "", "@1", "@2", "+x", "~x");
    String own =
        random.nextInt(5) == 0 ? pick(random, List.of("++x", " m==q")) : pick(random, known);
    return Spec.parse(
        name
            + own
            + (random.nextInt(3) == 0
                ? pick(random, List.of(" ^", " ^", " %"))
                    + pick(random, NAMES.subList(1, NAMES.size()))
                    + pick(random, known)
                : ""));
  }
}
