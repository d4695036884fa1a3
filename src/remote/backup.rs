//! The thread that keeps a remote's drafts on this machine's disk until they have arrived.

use super::shared::Shared;

pub fn write_backups(shared: &Shared) {
    let source = shared.target.text();
    loop {
        let mut control = shared.wait_until(None, |control| !control.state.backups.is_empty());
        let backups = std::mem::take(&mut control.state.backups);
        control.is_writing_backups = true;
        drop(control);
        for (id, drafts) in backups {
            match drafts {
                // They are still in memory, and on their way to the asker's own disk.
                Some(drafts) => drop(shared.store.keep_unsent(source, &id, &drafts)),
                None => shared.store.discard_unsent(source, &id),
            }
        }
        shared.change(|control| control.is_writing_backups = false);
    }
}
