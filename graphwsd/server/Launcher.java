import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.*;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs a server for as long as a file, its lease, exists: Launcher LEASE CLASS ARGUMENT...
 *
 * A signal would do on Linux and macOS, but Windows has none that lets Neo4j close its files.
 * Janino compiles this at each start, since our Java runtime has no compiler. It knows only old Java.
 */
public class Launcher extends Thread {
    private static final long POLL_NANOSECONDS = 100000000L;

    private final Path lease;
    private final String folder;
    private volatile boolean stopping;

    private Launcher(Path lease) {
        this.lease = lease;
        this.folder = identity(lease.getParent());
        setDaemon(true);
    }

    public static void main(String[] arguments) throws Exception {
        Launcher launcher = new Launcher(Paths.get(arguments[0]));
        launcher.start();
        Object rest = Arrays.copyOfRange(arguments, 2, arguments.length);
        Class.forName(arguments[1]).getMethod("main", String[].class).invoke(null, new Object[] {rest});
        try {
            // The process id in the lease says that the server is ready.
            byte[] id = Long.toString(ManagementFactory.getRuntimeMXBean().getPid()).getBytes();
            Files.write(launcher.lease, id, StandardOpenOption.WRITE);
            while (!launcher.stopping) {
                LockSupport.parkNanos(POLL_NANOSECONDS);
            }
        } finally {
            System.exit(0);
        }
    }

    /** Watches the lease and its folder, also while the server starts and stops. */
    public void run() {
        while (true) {
            boolean leased = Files.exists(lease);
            if (!folder.equals(identity(lease.getParent()))) {
                // It was moved, deleted or replaced. An orderly stop would write to the old path, where another
                // database may be by now, and the transaction log already has all that was committed.
                Runtime.getRuntime().halt(1);
            }
            stopping = stopping || !leased;
            LockSupport.parkNanos(POLL_NANOSECONDS);
        }
    }

    /** Empty if there is no such folder. Windows has no file keys, but it lets nobody replace a folder in use. */
    private static String identity(Path folder) {
        try {
            return "" + ((BasicFileAttributes) Files.readAttributes(folder, BasicFileAttributes.class)).fileKey();
        } catch (IOException error) {
            return "";
        }
    }
}
