"""The unsupervised problems against scipy and scikit-learn."""

from string import ascii_uppercase

import numpy as np
import pytest
from pytest import approx
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist
from scipy.stats import norm
from sklearn.cluster import DBSCAN
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_samples
from support.bank import draw_variants, list_numpy_answers, run_solve

from drillbook.generator.library.clustering import (
    build_dendrogram,
    build_distance_matrix,
    list_merges,
)

LEVELS = [{"level": level} for level in ("standard", "easy", "hard")]


def get_names(mask):
    return {ascii_uppercase[index] for index in np.flatnonzero(mask)}


def get_metric(settings):
    return "euclidean" if settings in ({"level": "standard"}, {"level": "hard"}) else "cityblock"


@pytest.mark.parametrize("settings", [*LEVELS, {"variance": "mle"}])
def test_pca(settings):
    for variant in draw_variants("unsupervised/pca", **settings):
        x = np.transpose(list(variant.parameters["data"].cells.values()))
        model = PCA().fit(x)
        factor = 1 - 1 / len(x) if "variance" in settings else 1
        covariance, eigenvalues, direction, share, *projections = list_numpy_answers(variant)
        assert covariance == approx(factor * model.get_covariance())
        assert eigenvalues == approx(factor * model.explained_variance_)
        assert abs(model.components_[0] @ direction) == approx(np.linalg.norm(direction))
        assert share == approx(model.explained_variance_ratio_[0])
        for projection in projections:
            assert abs(projection) == approx(abs(model.transform(x)[0, 0]))


@pytest.mark.parametrize("settings", [*LEVELS, {"linkage": "single"}, {"linkage": "average"}])
def test_hierarchical(settings):
    for variant in draw_variants("unsupervised/hierarchical", **settings):
        merges = hierarchy.linkage(variant.parameters["distances"], variant.parameters["linkage"])
        heights, formed, together = list_numpy_answers(variant)
        assert heights == approx(merges[:, 2])
        _, nodes = hierarchy.to_tree(merges, rd=True)
        assert formed == {ascii_uppercase[index] for index in nodes[len(merges) + 2].pre_order()}
        labels = hierarchy.fcluster(merges, 2, "maxclust")
        assert together == get_names(labels == labels[0])


def test_hierarchical_rejects_tied_merges():
    result = run_solve("unsupervised/hierarchical", size=3, distances="[2, 2, 5]")
    assert result.exit_code != 0
    assert "tie for a merge" in result.output


def test_dendrogram_orders_leaves_without_crossings():
    distances = build_distance_matrix(list("ABC"), [9, 2, 7])
    outline, leaves = build_dendrogram(list_merges(distances, "single")).series
    assert leaves.names == ("A", "C", "B")
    assert {point for point in outline.points if point[1]} == {
        *((x, 2) for x in (0, 0.5, 1)),
        *((x, 7) for x in (0.5, 1.25, 2)),
    }


@pytest.mark.parametrize("settings", [*LEVELS, {"metric": "manhattan"}])
def test_dbscan(settings):
    for variant in draw_variants("unsupervised/dbscan", **settings):
        x, radius, min_count = map(variant.parameters.get, ["coordinates", "radius", "least"])
        model = DBSCAN(radius, min_samples=min_count, metric=get_metric(settings)).fit(x)
        is_core = np.isin(range(len(x)), model.core_sample_indices_)
        is_noise = model.labels_ < 0
        answers = list_numpy_answers(variant)
        assert answers[:2] == [get_names(is_core), get_names(~is_core & ~is_noise)]
        distances = cdist(x, x, get_metric(settings))
        for core_radius in answers[2:]:
            assert core_radius == approx(np.sort(distances)[:, min_count - 1].max())


@pytest.mark.parametrize("level", ["standard", "easy", "hard"])
def test_em_step(level):
    for variant in draw_variants("unsupervised/em-step", level=level):
        xs, means, sd, weight = map(variant.parameters.get, ["xs", "means", "sd", "weight"])
        answers = list_numpy_answers(variant)
        joint = norm.pdf(np.c_[xs], means, sd) * [weight, 1 - weight]
        shares = np.array(variant.parameters["given"] or joint[:, 0] / joint.sum(axis=1))
        if level != "easy":
            assert answers.pop(0) == approx(shares)
        expected = [
            shares.mean(),
            np.average(xs, weights=shares),
            np.average(xs, weights=1 - shares),
            np.cov(xs, aweights=shares, ddof=0).item(),
        ]
        assert answers == approx(expected[: 4 if level == "hard" else 3])


@pytest.mark.parametrize("settings", [*LEVELS, {"metric": "manhattan"}])
def test_silhouette(settings):
    for variant in draw_variants("unsupervised/silhouette", **settings):
        x, labels = variant.parameters["coordinates"], variant.parameters["labels"]
        probe = ascii_uppercase.index(variant.parameters["probe"])
        expected = silhouette_samples(x, labels, metric=get_metric(settings))
        a, b, silhouette, *averages = list_numpy_answers(variant)
        assert a == approx(cdist(x, x, get_metric(settings))[probe, :3].sum() / 2)
        assert [silhouette, (b - a) / max(a, b)] == approx([expected[probe]] * 2)
        assert averages == approx([expected[:3].mean()] * len(averages))
