"""Add who may read a document, the file that it came from, and whether it is the demo's."""

from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# Of the texts as they were stored before there was a mark. One that a user has rewritten is the user's.
DEMO_DIGESTS = {
    "fbd966c4a9e42fa16c67c4d1684149abc371d77c5d5d5f2ce794fff0e3f81af5",
    "ceb850a256a8967b20a9e8aa933d1d2e39029421c6eeaa72cdf1d00d100a8195",
    "4f5e2806ccb4c86f92649203c2994ab4b650c66f79d9b6489562729506d255e6",
    "231c9baece1af7907a7565b156f6e8400e398ecaf7001606dee6bd20a3ceb074",
}


def upgrade() -> None:
    # Not in a batch: that copies the table on SQLite, and dropping the original would delete every passage.
    op.add_column("prosa_documents", sa.Column("audience", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("prosa_documents", sa.Column("filename", sa.Text(), nullable=True))
    op.add_column(
        "prosa_documents", sa.Column("is_demo", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    _mark_the_demos()


def downgrade() -> None:
    for column in ("is_demo", "filename", "audience"):
        op.drop_column("prosa_documents", column)


def _mark_the_demos() -> None:
    connection = op.get_bind()
    candidates = connection.exec_driver_sql("SELECT id, text FROM prosa_documents WHERE characters < 1000")
    mark = sa.text("UPDATE prosa_documents SET is_demo = TRUE WHERE id = :id")
    for document_id, text in candidates.all():
        if sha256(text.encode()).hexdigest() in DEMO_DIGESTS:
            connection.execute(mark, {"id": document_id})
