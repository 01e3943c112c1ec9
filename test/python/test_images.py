import numpy as np
import pytest

import jtg

PICTURE = np.arange(256, dtype=np.uint8).reshape(4, 16, 4)


@pytest.mark.parametrize(
    ("addressing", "padding"),
    [
        ("clamp-to-edge", "edge"),
        ("clamp", "constant"),
        ("repeat", "wrap"),
        ("mirrored-repeat", "symmetric"),
    ],
)
def test_addressing_is_numpys_padding(load, addressing, padding):
    target = np.zeros((4, 80, 4), np.float32)
    load("slide")(PICTURE, target, jtg.Sampler("nearest", addressing), 35)
    expected = np.pad(PICTURE, ((0, 0), (35, 29), (0, 0)), padding) / np.float32(255)
    np.testing.assert_array_equal(target, expected)


def test_a_linear_filter_interpolates(load):
    source = np.random.default_rng(1).random((1, 9), np.float32)
    target = np.zeros_like(source)
    load("slide")(source, target, jtg.Sampler("linear"), 0.25)
    expected = np.interp(np.arange(9) - 0.25, np.arange(9), source[0])
    np.testing.assert_allclose(target[0], expected, atol=2e-7)


def test_neighbouring_parts_of_an_array_are_two_images(load):
    both = PICTURE.copy()
    load("slide")(both[:2], both[2:], jtg.Sampler(), 0)
    np.testing.assert_array_equal(both[2:], PICTURE[:2])


def test_images_stay_on_the_device(context, load):
    sampler = jtg.Sampler(addressing="repeat")
    with (
        context.upload_image(PICTURE[::-1]) as a,
        context.create_image((16, 4), "rgba-float") as b,
    ):
        load("slide").prepare(a, b, sampler, 1).submit()
        load("slide").prepare(b, a, sampler, 2).submit()
        assert (a.kind, a.format, a.sizes) == ("2d", "rgba-unorm8", (16, 4))
        np.testing.assert_array_equal(a.read(), np.roll(PICTURE[::-1], 3, axis=1))


def test_mip_levels_have_their_own_shapes(context, refused):
    image = context.create_image((5, 2, 3), "rg-uint", "2d-mipmapped")
    level = np.array([[[1, 2], [3, 2**32 - 1]]], np.uint32)
    image.write(level, level=1)
    np.testing.assert_array_equal(image.read(level=1), level)
    assert image.read().shape == (2, 5, 2)
    assert not image.read().any()
    with refused(r"needs shape \(1, 1, 2\)", "image-data-mismatch"):
        image.write(level, level=2)
    with refused("has no level 3", "image-level-missing"):
        image.read(3)


def test_misuse_is_refused(context, load, refused):
    slide, target, sampler = load("slide"), np.zeros_like(PICTURE), jtg.Sampler()
    with refused("(?s)'source' is no image.*add an alpha channel", "image-data-mismatch"):
        slide(PICTURE[..., :3], target, sampler, 0)
    with refused("'source' needs an image of float32"):
        slide(PICTURE / 255, target, sampler, 0)
    with refused("'source' needs channels of float or unorm8", "image-format-mismatch"):
        slide(PICTURE.astype(np.int32), target, sampler, 0)
    with refused("same image as 'source'", "argument-overlaps"):
        slide(target, target, sampler, 0)
    with refused("same image as 'source'", "argument-overlaps"):
        slide(target[1:], target[:-1], sampler, 0)
    with refused("needs a jtg.Sampler"):
        slide(PICTURE, target, "linear", 0)
    with refused("'cubic' has no place", "sampler-invalid"):
        jtg.Sampler("cubic")
    with refused("no image has the format 'rgb-float'", "image-format-invalid"):
        context.create_image((1, 1), "rgb-float")
    with context.upload_image(PICTURE) as closed:
        pass
    with refused("closed", "image-closed"):
        slide(closed, target, sampler, 0)
    with pytest.raises(jtg.KernelFault, match="'target.height' of length 4"):
        slide(PICTURE, target, sampler, 0, global_size=(16, 5))
    assert not target.any()
