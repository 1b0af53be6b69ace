"""Creates, describes and deletes the Redshift cluster that [redshift] names."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.storage.s3 import S3Settings
from job_assets.targets.redshift_settings import redshift_settings

_OURS = {"Key": "created-by", "Value": "job-assets"}
_WAITING = {"Delay": 30, "MaxAttempts": 60}


class Cluster:
    def __init__(self, home: Home) -> None:
        self.settings, variable = redshift_settings(home), home.environment
        self.name = self.settings.cluster
        with self._explained():
            # COPY reads Parquet only from a bucket in the cluster's region.
            region = home.section("s3", S3Settings).region or variable("AWS_REGION") or variable("AWS_DEFAULT_REGION")
            secrets = [variable(f"AWS_{name}") for name in ("ACCESS_KEY_ID", "SECRET_ACCESS_KEY", "SESSION_TOKEN")]
            session = boto3.Session(*secrets, region_name=region, profile_name=variable("AWS_PROFILE"))
            endpoint = variable("AWS_ENDPOINT_URL_REDSHIFT") or variable("AWS_ENDPOINT_URL")
            self._client = session.client("redshift", endpoint_url=endpoint)

    def create(self, is_public: bool) -> None:
        """AWS makes the password and keeps it in Secrets Manager, so it never passes through here."""
        settings = self.settings
        optional = {
            "NumberOfNodes": settings.nodes > 1 and settings.nodes,
            "IamRoles": settings.iam_role and [settings.iam_role],
            "ClusterSubnetGroupName": settings.subnet_group,
            "VpcSecurityGroupIds": settings.security_groups,
        }
        with self._explained():
            self._client.create_cluster(
                ClusterIdentifier=self.name,
                ClusterType="multi-node" if settings.nodes > 1 else "single-node",
                NodeType=settings.node_type,
                DBName=settings.database,
                MasterUsername=settings.user,
                ManageMasterPassword=True,
                PubliclyAccessible=is_public,
                Encrypted=True,
                Tags=[_OURS],
                **{name: value for name, value in optional.items() if value},
            )

    def wait_until_available(self) -> None:
        with self._explained():
            self._client.get_waiter("cluster_available").wait(ClusterIdentifier=self.name, WaiterConfig=_WAITING)

    def status(self) -> dict[str, Any]:
        found = self._described()
        endpoint = found.get("Endpoint", {})  # absent while it is being created
        account = f"{found['MasterUsername']}@{endpoint.get('Address')}:{endpoint.get('Port')}"
        return {
            "cluster": self.name,
            "status": found["ClusterStatus"],
            "nodes": f"{found['NumberOfNodes']} × {found['NodeType']}",
            "is_public": found["PubliclyAccessible"],
            "is_encrypted": found["Encrypted"],
            "url": f"redshift://{account}/{found['DBName']}" if endpoint.get("Address") else None,
            "password_secret": found.get("MasterPasswordSecretArn"),
        }

    def require_ours(self) -> None:
        if _OURS not in self._described().get("Tags", ()):
            raise JobAssetsError(f"job-assets did not create the cluster {self.name}. Delete it in the AWS console.")

    def delete(self) -> str:
        """Returns the name of the final snapshot."""
        self.require_ours()
        snapshot = f"{self.name}-final-{clock.now():%Y%m%d-%H%M%S}"
        with self._explained():
            self._client.delete_cluster(
                ClusterIdentifier=self.name, SkipFinalClusterSnapshot=False, FinalClusterSnapshotIdentifier=snapshot
            )
        return snapshot

    def _described(self) -> dict[str, Any]:
        with self._explained():
            return dict(self._client.describe_clusters(ClusterIdentifier=self.name)["Clusters"][0])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (BotoCoreError, ClientError) as error:
            known = {
                "ClusterNotFound": f"There is no cluster {self.name}. Make it with `job-assets redshift create`.",
                "ClusterAlreadyExists": f"The cluster {self.name} exists already. See `job-assets redshift status`.",
            }
            code = error.response["Error"]["Code"] if isinstance(error, ClientError) else ""
            other = f"{str(error).rstrip('.')}. Check the AWS credentials, AWS_REGION and [redshift] in the settings."
            raise JobAssetsError(known.get(code, other)) from error
