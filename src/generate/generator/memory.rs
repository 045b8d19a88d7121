//! How much more memory this process may take, and giving back what it no longer needs.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::generate::error::{GenerateError, Result};

/// In bytes, if it is known.
pub(super) fn available() -> Result<Option<u64>> {
    if cfg!(target_os = "linux") {
        return on_linux(Path::new("/"));
    }
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(ram);
    // macOS does not call its caches available, though it gives them up at once.
    let bytes =
        system.available_memory().max(system.total_memory().saturating_sub(system.used_memory()));
    Ok((bytes > 0).then_some(bytes))
}

/// Refuses if less is known to be available.
pub(super) fn require(needed: u64, available: Option<u64>) -> Result<()> {
    match available {
        Some(available) if available < needed => {
            Err(GenerateError::NotEnoughMemory { needed, available })
        }
        _ => Ok(()),
    }
}

/// glibc keeps what has been freed in a heap for each thread, which comes to some 600 MB in a whole game.
pub(super) fn trim_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is glibc's signature, and any thread may call it with any number.
        unsafe extern "C" {
            safe fn malloc_trim(bytes_to_keep: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}

/// The least that the machine, the process's limits and its control groups leave.
fn on_linux(root: &Path) -> Result<Option<u64>> {
    let path = root.join("proc/meminfo");
    let machine =
        fs::read_to_string(&path).map_err(GenerateError::at("find the free memory in", &path))?;
    let read = |path: &Path| fs::read_to_string(root.join(path)).unwrap_or_default();
    let [limits, status, groups] =
        ["limits", "status", "cgroup"].map(|name| read(&Path::new("proc/self").join(name)));

    let mut left = vec![number(&machine, "MemAvailable:").map(|kib| kib << 10)];
    for (limit, used) in [("Max address space", "VmSize:"), ("Max data size", "VmData:")] {
        let used = number(&status, used).unwrap_or(0) << 10;
        left.push(number(&limits, limit).map(|limit| limit.saturating_sub(used)));
    }
    for line in groups.lines() {
        let (folder, limit, used, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", "anon ", group),
            [_, "memory", group] => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss ", group)
            }
            _ => continue,
        };
        // The limit of a group binds all the groups within it.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let read = |name| read(&Path::new(folder).join(group).join(name));
            let used = number(&read("memory.stat"), used).unwrap_or(0);
            left.push(number(&read(limit), "").map(|limit| limit.saturating_sub(used)));
        }
    }
    Ok(left.into_iter().flatten().min())
}

/// The number after a label that starts a line. `unlimited` and `max` are none.
fn number(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_counts_and_a_missing_proc_is_named() {
        let root = tempfile::tempdir().unwrap();
        let refusal = on_linux(root.path()).unwrap_err().to_string();
        assert!(refusal.contains("cannot find the free memory in") && refusal.contains("meminfo"));
        for (file, content, left) in [
            ("proc/meminfo", "MemTotal: 99 kB\nMemAvailable:  50 kB", 51_200),
            (
                "proc/self/limits",
                "Max data size unlimited\nMax address space  40000  unlimited",
                40_000,
            ),
            ("proc/self/status", "VmSize:\t  1 kB\nVmData:\t 1 kB", 38_976),
            ("proc/self/cgroup", "4:memory:/slurm/job\n0::/user.slice/run.scope", 38_976),
            ("sys/fs/cgroup/user.slice/run.scope/memory.max", "max", 38_976),
            ("sys/fs/cgroup/user.slice/memory.max", "30000", 30_000),
            ("sys/fs/cgroup/user.slice/memory.stat", "anon_thp 7\nanon 1000\nfile 9000", 29_000),
            ("sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes", "20000", 20_000),
            ("sys/fs/cgroup/memory.max", "10000", 10_000),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
            assert_eq!(on_linux(root.path()).unwrap(), Some(left), "{file}");
        }
    }
}
