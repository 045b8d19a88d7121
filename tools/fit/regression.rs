//! Logistic regression of the mover's points on the features, by Newton's method.

use std::array;

use merels::Features;

use crate::examples::Example;

const TERMS: usize = 2 * Features::NAMES.len();
const ROUNDS: usize = 10;
/// The pull towards zero, which settles the weights that the examples leave open.
const RIDGE: f64 = 10.0;
const SWEEPS: usize = 20_000;

type Terms = [f64; TERMS];

pub fn fit(examples: &[Example]) -> Terms {
    let mut weights = [0.0; TERMS];
    for _ in 0..ROUNDS {
        let mut slope = weights.map(|weight| -RIDGE * weight);
        let mut curve: [Terms; TERMS] =
            array::from_fn(|i| array::from_fn(|j| if i == j { RIDGE } else { 0.0 }));
        for example in examples {
            let terms = terms(example);
            let expected = expected(&weights, example);
            for (i, &term) in terms.iter().enumerate() {
                slope[i] += (example.points - expected) * term;
                add(&mut curve[i], expected * (1.0 - expected) * term, &terms);
            }
        }
        add(&mut weights, 1.0, &solve(&curve, &slope));
    }
    weights
}

/// The share of the variance in the examples' points that the weights account for.
pub fn explained(weights: &Terms, examples: &[Example]) -> f64 {
    let mean = examples.iter().map(|example| example.points).sum::<f64>() / examples.len() as f64;
    let error = |guess: &dyn Fn(&Example) -> f64| -> f64 {
        examples.iter().map(|example| (example.points - guess(example)).powi(2)).sum()
    };
    1.0 - error(&|example| expected(weights, example)) / error(&|_| mean)
}

fn terms(example: &Example) -> Terms {
    array::from_fn(|i| example.features.counts.as_flattened()[i].into())
}

fn expected(weights: &Terms, example: &Example) -> f64 {
    1.0 / (1.0 + (-dot(weights, &terms(example))).exp())
}

/// By Gauss and Seidel's method, which converges because the matrix is positive definite.
fn solve(matrix: &[Terms; TERMS], goal: &Terms) -> Terms {
    let mut solution = [0.0; TERMS];
    for i in (0..TERMS).cycle().take(SWEEPS * TERMS) {
        solution[i] += (goal[i] - dot(&matrix[i], &solution)) / matrix[i][i];
    }
    solution
}

fn dot(a: &Terms, b: &Terms) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sum: &mut Terms, factor: f64, terms: &Terms) {
    sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}
