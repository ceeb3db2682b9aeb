//! Finds the boxes that meet a given one, without looking at them all.

use glam::DVec3;

/// Its lowest and highest corners.
pub(crate) type Box3 = (DVec3, DVec3);

/// The box round both.
pub(crate) fn enclosing(one: Box3, other: Box3) -> Box3 {
    (one.0.min(other.0), one.1.max(other.1))
}

/// A binary tree laid out in a list: the middle of each stretch is its root.
pub(crate) struct BoxTree<T>(Vec<Node<T>>);

struct Node<T> {
    item: T,
    own: Box3,
    /// Round the whole stretch that it is the root of.
    all: Box3,
}

impl<T> BoxTree<T> {
    pub fn new(items: impl Iterator<Item = (Box3, T)>) -> Self {
        let mut nodes: Vec<_> = items.map(|(own, item)| Node { item, own, all: own }).collect();
        arrange(&mut nodes);
        Self(nodes)
    }

    pub fn meeting(&self, (low, high): Box3) -> impl Iterator<Item = &T> {
        let meets = move |other: Box3| low.cmple(other.1).all() && other.0.cmple(high).all();
        let mut stretches = vec![&self.0[..]];
        std::iter::from_fn(move || {
            loop {
                let (before, rest) = stretches.pop().map(|it| it.split_at(it.len() / 2))?;
                if let Some((root, after)) = rest.split_first().filter(|(root, _)| meets(root.all)) {
                    stretches.extend([before, after]);
                    if meets(root.own) {
                        return Some(&root.item);
                    }
                }
            }
        })
    }
}

/// Halves the nodes along the axis that they are most spread out on.
fn arrange<T>(nodes: &mut [Node<T>]) {
    let middle = |node: &Node<T>| node.own.0 + node.own.1;
    let Some(all) = nodes.iter().map(|node| node.own).reduce(enclosing) else { return };
    let spread = nodes.iter().map(|node| (middle(node), middle(node))).reduce(enclosing).unwrap_or(all);
    let axis = (spread.1 - spread.0).max_position();
    let (before, root, after) =
        nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
    root.all = all;
    arrange(before);
    arrange(after);
}
