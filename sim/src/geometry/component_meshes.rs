//! Lets the copies of a component share the meshes of its parts.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::context::Context;
use super::mesh::Mesh;
use crate::building::{ComponentId, Shape};

/// How many forms of one part are remembered. It has one for each hand, and for each way that
/// neighbours cut or join it.
const MOST_FORMS: usize = 32;

type Form = (Shape, Context, Weak<Mesh>);

/// By component and part. It keeps no mesh alive, so clones of a mesher can share one.
#[derive(Debug, Default)]
pub(super) struct ComponentMeshes(Mutex<HashMap<(ComponentId, usize), Vec<Form>>>);

impl ComponentMeshes {
    pub fn get_or_make(
        &self,
        part: (ComponentId, usize),
        shape: &Shape,
        context: &Context,
        make: impl FnOnce() -> Mesh,
    ) -> Arc<Mesh> {
        // The lock is held while meshing, or two threads would each make a mesh of their own.
        let mut parts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let forms = parts.entry(part).or_default();
        forms.retain(|(.., mesh)| mesh.strong_count() > 0);
        let known = forms
            .iter()
            .find(|form| (&form.0, &form.1) == (shape, context))
            .and_then(|form| form.2.upgrade());
        known.unwrap_or_else(|| {
            let mesh = Arc::new(make());
            forms.truncate(MOST_FORMS - 1);
            forms.insert(0, (shape.clone(), context.clone(), Arc::downgrade(&mesh)));
            mesh
        })
    }
}
