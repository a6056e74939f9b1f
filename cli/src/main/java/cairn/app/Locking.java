package cairn.app;

import cairn.diagnostic.CairnException;
import cairn.environment.Environment;
import cairn.environment.Root;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.json.NewerFormatException;
import cairn.lockfile.LockFile;
import cairn.spec.Spec;
import cairn.store.Inventory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Changes the active environment's specs, and solves them into its lock. */
public record Locking(Site site) {
  /** An environment's lock, and whether this run has solved it. */
  public record Locked(LockFile lock, boolean isNew) {}

  /** Adds to {@code specs}, or to the definition of that name. */
  public void add(List<Spec> specs, String list) {
    Environment environment = Environments.require(site, "add");
    List<String> notes = new ArrayList<>();
    for (Spec typed : specs) {
      Spec spec = new DevPaths(site).seenFrom(environment.folder(), typed);
      if (list.equals("specs") && site.repository().providersOf(spec.name()).isEmpty()) {
        if (spec.isAnonymous()) {
          throw CairnException.badInput("'" + spec + "' names no package");
        }
        site.repository().require(spec.name());
      }
      notes.add(environment.add(spec, list) ? "Added " + spec : spec + " is there already");
    }
    environment.save();
    notes.forEach(site.frontend()::note);
  }

  public void remove(List<Spec> specs, String list) {
    Environment environment = Environments.require(site, "remove");
    List<String> removed = new ArrayList<>();
    for (Spec spec : specs) {
      removed.addAll(environment.remove(spec, list));
    }
    environment.save();
    removed.forEach(spec -> site.frontend().note("Removed " + spec));
  }

  /** Roots that the lock has stay as they are, unless the solve is forced. */
  public Locked concretize(Solving solving, Environment environment, boolean force) {
    Optional<LockFile> current = force ? Optional.empty() : environment.currentLock();
    LockFile lock = current.orElseGet(() -> solve(solving, environment, force));
    if (current.isEmpty()) {
      environment.save(lock);
    }
    new ModuleTrees(site).warnOfClashes(lock.graph());
    return new Locked(lock, current.isEmpty());
  }

  /** The graph that an install would take. Nothing is written. */
  public ConcreteGraph preview(Solving solving) {
    return EnvironmentResolver.of(site, solving, List.of(), false).solve();
  }

  /** Each root as new, locked or installed. */
  public Map<String, String> states(Environment environment) {
    Map<Root, ConcreteNode> locked =
        environment.lock().map(environment::lockedRoots).orElse(Map.of());
    Inventory inventory = site.store().inventory();
    Map<String, String> states = new LinkedHashMap<>();
    for (Root request : environment.roots()) {
      ConcreteNode node = locked.get(request);
      states.put(
          request.toString(),
          node == null
              ? "new"
              : node.isExternal() || inventory.find(node.hash()).isPresent()
                  ? "installed"
                  : "locked");
    }
    return states;
  }

  /** Has Spack finalise the lock as a {@code spack.lock} beside it, and returns that file. */
  public Path writeSpackLock(Environment environment, LockFile lock) {
    Path file = environment.folder().resolve("spack.lock");
    site.spack().writeLock(lock, file);
    return file;
  }

  /** A node that stays keeps its pins, even when the solve is forced. */
  private LockFile solve(Solving solving, Environment environment, boolean force) {
    Optional<LockFile> old = force ? replaceable(environment) : environment.lock();
    return EnvironmentSolver.extending(environment, solving, force ? Optional.empty() : old)
        .solve(environment.groups())
        .pinning(old.map(lock -> lock.graph().downloads()).orElse(Map.of()));
  }

  /** A damaged lock may be replaced, but not one that a later cairn wrote. */
  private static Optional<LockFile> replaceable(Environment environment) {
    try {
      return environment.lock();
    } catch (CairnException e) {
      if (e instanceof NewerFormatException) {
        throw e;
      }
    }
    return Optional.empty();
  }
}
