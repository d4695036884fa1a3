//! Keeps a secret that is in memory from reaching the disk in a core file.

/// It holds for the rest of the process's life, as the secret may stay in memory that long.
/// If the system refuses, the question is still asked.
pub fn forbid_core_dumps() {
    // A size limit would not hold back a dump that is piped to a collector.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable);

    #[cfg(not(target_os = "linux"))]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let _ = setrlimit(
            Resource::Core,
            Rlimit {
                current: Some(0),
                ..getrlimit(Resource::Core)
            },
        );
    }
}
