//! Records where each section's ids go on, so that a deleted id is not given out again after reopening.

use hoistway_sim::building::{
    Building, CabStyleId, CarId, ComponentId, ElementId, GroupId, MaterialId, WellId,
};
use serde::{Deserialize, Serialize};

macro_rules! next_ids {
    ($($section:ident: $id:ty,)*) => {
        /// A section is listed only while its highest id has been deleted.
        #[derive(Default, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct NextIds {
            $(#[serde(skip_serializing_if = "Option::is_none")] $section: Option<$id>,)*
        }

        impl NextIds {
            pub fn of(building: &Building) -> Self {
                Self { $($section: building.$section.next_id_after_gap(),)* }
            }

            pub fn restore(self, building: &mut Building) {
                $(self.$section.into_iter().for_each(|next| building.$section.reserve_ids_below(next));)*
            }
        }
    };
}

next_ids! {
    wells: WellId,
    groups: GroupId,
    cars: CarId,
    elements: ElementId,
    materials: MaterialId,
    components: ComponentId,
    cab_styles: CabStyleId,
}
