//! Pieces as a figure should draw them.

#[derive(Clone)]
pub struct Drawn<P> {
    pub piece: P,
    pub look: Look,
    /// Its identity from one redraw to the next. A still figure needs none.
    pub key: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    Stressed,
    /// Because others are stressed.
    Faint,
    /// Tried or held over the board, but not placed.
    Ghost,
    /// A ghost that cannot go there.
    Misfit,
}

impl<P: Clone + PartialEq> Drawn<P> {
    pub fn new(piece: P, look: Look) -> Self {
        Self { piece, look, key: None }
    }

    pub fn plain(pieces: &[P]) -> Vec<Self> {
        Self::stressing(pieces, &[])
    }

    /// If any are `stressed`, the others are faint.
    pub fn stressing(pieces: &[P], stressed: &[P]) -> Vec<Self> {
        let mut drawn = Vec::new();
        for piece in pieces {
            let look = if stressed.is_empty() {
                Look::Plain
            } else if stressed.contains(piece) {
                Look::Stressed
            } else {
                Look::Faint
            };
            drawn.push(Self::new(piece.clone(), look));
        }
        drawn
    }
}
