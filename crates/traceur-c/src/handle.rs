//! Handles. Each is a number that is looked up, so a stale one is an error and never a crash.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use crate::call::{Result, TraceurStatus, call};
use crate::raw::Out;

/// What a handle can stand for.
pub(crate) trait Object: Send + 'static {
    const NAME: &'static str;
}

type Shared = Arc<dyn Any + Send + Sync>;

struct Table {
    objects: BTreeMap<usize, Shared>,
    last: usize,
}

/// Far from the small numbers that an unset variable or a key is likely to hold.
const FIRST: usize = 0x7ACE_0000;

static TABLE: RwLock<Table> = RwLock::new(Table { objects: BTreeMap::new(), last: FIRST });

pub(crate) fn new<T: Object>(object: T) -> *mut T {
    std::ptr::without_provenance_mut(file(Arc::new(Mutex::new(object))))
}

fn file(object: Shared) -> usize {
    let table = &mut *TABLE.write().unwrap_or_else(PoisonError::into_inner);
    // With 32 bits the numbers come round again, after four billion objects.
    loop {
        table.last = table.last.wrapping_add(1);
        if table.last != 0 && !table.objects.contains_key(&table.last) {
            table.objects.insert(table.last, object);
            return table.last;
        }
    }
}

fn look_up(number: usize, name: &str) -> Result<Shared> {
    if number == 0 {
        return Err(TraceurStatus::Null.because(format_args!("the {name} is null")));
    }
    let found = TABLE.read().unwrap_or_else(PoisonError::into_inner).objects.get(&number).cloned();
    found.ok_or_else(|| {
        TraceurStatus::BadHandle
            .because(format_args!("the {name} has been freed, or never was one"))
    })
}

fn find<T: Object>(handle: *const T) -> Result<Arc<Mutex<T>>> {
    let found = look_up(handle.addr(), T::NAME)?.downcast();
    found.map_err(|_| {
        TraceurStatus::BadHandle.because(format_args!("the handle is not a {}'s", T::NAME))
    })
}

/// Calls on one object take turns, and those on different ones do not wait for each other.
pub(crate) fn with<T: Object, U>(
    handle: *const T,
    work: impl FnOnce(&mut T) -> Result<U>,
) -> Result<U> {
    let object = find(handle)?;
    let mut object = object.lock().map_err(|_| {
        TraceurStatus::Panic
            .because(format_args!("a bug in Traceur has broken the {}; free it", T::NAME))
    })?;
    work(&mut object)
}

pub(crate) fn copy<T: Object + Clone>(handle: *const T) -> Result<T> {
    with(handle, |object| Ok(object.clone()))
}

pub(crate) fn free<T: Object>(handle: *const T) -> Result {
    // Held, so that it is dropped outside the table's lock.
    let _object = find(handle)?;
    TABLE.write().unwrap_or_else(PoisonError::into_inner).objects.remove(&handle.addr());
    Ok(())
}

/// Gives how many handles have been made and not freed, for finding a leak: a leak checker takes those to be in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_handle_count(count: *mut usize) -> TraceurStatus {
    call(|| {
        Out::value(count, "count")?
            .put(TABLE.read().unwrap_or_else(PoisonError::into_inner).objects.len())
    })
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::call::traceur_error_message;

    impl Object for u8 {
        const NAME: &'static str = "byte";
    }

    #[test]
    fn a_panic_is_a_code_and_leaves_its_object_fit_only_to_be_freed() {
        let (broken, other) = (new(1_u8), new(2_u8));
        assert_eq!(call(|| with(broken, |_| panic!("at {}", 7))), TraceurStatus::Panic);
        assert_eq!(unsafe { CStr::from_ptr(traceur_error_message()) }, c"a bug in Traceur: at 7");
        assert_eq!(call(|| with(broken, |_| Ok(()))), TraceurStatus::Panic);
        assert_eq!(call(|| with(other, |_| Ok(()))), TraceurStatus::Ok);
        assert_eq!(call(|| free(broken)), TraceurStatus::Ok);
        assert_eq!(call(|| free(broken)), TraceurStatus::BadHandle);
    }
}
