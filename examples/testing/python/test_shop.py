"""Run with `pytest examples/testing/python`. Nothing here sleeps."""

import json

import kubernetes


def statuses(plane, *matchers):
    return [request["status"] for request in json.loads(plane("requests", *matchers, "-o", "json"))]


def test_an_image_comes_back_as_it_went(cloud):
    image = cloud.image.create_image("base", data=b"a disk", disk_format="raw", container_format="bare")
    assert cloud.image.download_image(image).content == b"a disk"


def test_each_test_has_a_cloud_of_its_own(cloud):
    assert list(cloud.image.images()) == []
    assert sorted(project.name for project in cloud.identity.projects()) == ["admin", "shop"]


def test_the_client_rides_out_two_503s(plane, cloud):
    plane("fault", "add", "--service", "image", "--resource", "images", "--status", "503", "--times", "2")
    cloud.image.status_code_retries = 2
    cloud.image.status_code_retry_delay = 0.001
    assert list(cloud.image.images()) == []
    assert statuses(plane, "--resource", "images") == [503, 503, 200]


def test_the_client_logs_in_again_when_its_token_expires(plane, cloud):
    cloud.authorize()
    plane("clock", "advance", "2h")
    assert len(list(cloud.identity.projects())) == 2
    assert statuses(plane, "--resource", "projects") == [401, 200]


def test_the_backup_runs_each_night(plane, cluster):
    plane("clock", "advance", "48h", "--step", "1h")
    jobs = kubernetes.client.BatchV1Api(cluster).list_namespaced_job("shop").items
    assert [job.status.succeeded for job in jobs] == [1, 1]
