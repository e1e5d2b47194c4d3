"""Add the audit trail, when a session was last used, and who asked a verified query."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _create_the_trail()
    _audit_earlier_turns()

    # Not in a batch: that copies the table on SQLite, and dropping the original would delete every turn.
    never = "1970-01-01 00:00:00+00:00"
    op.add_column(
        "prosa_sessions",
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False, server_default=never),
    )
    op.execute("""
        UPDATE prosa_sessions SET updated_at = COALESCE(
            (SELECT MAX(t.created_at) FROM prosa_turns t
             WHERE t.owner = prosa_sessions.owner AND t.session_id = prosa_sessions.id),
            updated_at)
    """)
    op.create_index("prosa_sessions_owner_updated_at_ix", "prosa_sessions", ["owner", "updated_at"])

    op.add_column("prosa_verified_queries", sa.Column("asked_by", sa.Text(), nullable=True))
    op.execute("""
        UPDATE prosa_verified_queries SET asked_by = (
            SELECT t.owner FROM prosa_feedback f JOIN prosa_turns t ON t.id = f.turn_id
            WHERE f.id = prosa_verified_queries.feedback_id)
    """)


def downgrade() -> None:
    op.drop_column("prosa_verified_queries", "asked_by")
    op.drop_index("prosa_sessions_owner_updated_at_ix", "prosa_sessions")
    op.drop_column("prosa_sessions", "updated_at")
    op.drop_table("prosa_audit")


def _create_the_trail() -> None:
    op.create_table(
        "prosa_audit",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("identity", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=True),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("session_id", sa.Text(), nullable=True),
        sa.Column("message_id", sa.Text(), nullable=True),
        sa.Column("question", sa.Text(), nullable=True),
        sa.Column("queries", sa.JSON(), nullable=False),
        sa.Column("status", sa.Text(), nullable=True),
        sa.Column("detail", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("prosa_audit_pk")),
        sqlite_autoincrement=True,
    )
    op.create_index("prosa_audit_created_at_ix", "prosa_audit", ["created_at"])
    op.create_index("prosa_audit_identity_id_ix", "prosa_audit", ["identity", "id"])


def _audit_earlier_turns() -> None:
    if op.get_bind().dialect.name == "sqlite":
        queries = "json_array(json_extract(reply, '$.generated_sql'))"
    else:
        queries = "json_build_array(reply ->> 'generated_sql')"
    op.execute(f"""
        INSERT INTO prosa_audit
            (created_at, identity, action, session_id, message_id, question, status, queries)
        SELECT created_at, owner, 'question', session_id, message_id, question, status,
            CASE WHEN last_sql IS NULL THEN '[]' ELSE {queries} END
        FROM prosa_turns ORDER BY id
    """)
