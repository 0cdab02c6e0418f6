import pytest

from relayfuzz.worker.gpu import devices


@pytest.mark.parametrize(
    ("current", "expected"),
    [
        ({}, ["0", "1", "0"]),
        ({"CUDA_VISIBLE_DEVICES": "3, GPU-8932f937"}, ["3", "GPU-8932f937", "3"]),
        ({"CUDA_VISIBLE_DEVICES": "0,2,-1,1"}, ["0", "2", "0"]),
    ],
)
def test_workers_take_turns_on_the_devices_that_the_user_allows(current, expected):
    given = [devices.worker_environment(worker, 2, current) for worker in range(3)]
    assert [environment["CUDA_VISIBLE_DEVICES"] for environment in given] == expected


def test_hidden_devices_stay_hidden():
    assert devices.worker_environment(0, 0, {"CUDA_VISIBLE_DEVICES": ""}) == {}


def test_the_fullest_device_bounds_the_workers():
    assert devices.workers_that_fit([80 << 30, 4 << 30]) == 4
