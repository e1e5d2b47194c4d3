-- A store as the first release wrote it, after one question in each of four sessions about the shop.
BEGIN TRANSACTION;
CREATE TABLE prosa_alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT prosa_alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "prosa_alembic_version" VALUES('0002');
CREATE TABLE prosa_audit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at DATETIME NOT NULL, 
	identity TEXT NOT NULL, 
	role TEXT, 
	action TEXT NOT NULL, 
	session_id TEXT, 
	message_id TEXT, 
	question TEXT, 
	queries JSON NOT NULL, 
	status TEXT, 
	detail TEXT
);
INSERT INTO "prosa_audit" VALUES(1,'2026-12-31 08:18:25.569988','local','ops','question','planned','52fcab483b724763a924523c7056a2bc','Quantos pedidos cancelados em janeiro de 2025?','["SELECT COUNT(*) AS quantidade FROM pedidos WHERE pedidos.status = ''CANCELADO'' AND (pedidos.data_pedido >= ''2025-01-01'' AND pedidos.data_pedido < ''2025-02-01'') LIMIT 101"]','answered',NULL);
INSERT INTO "prosa_audit" VALUES(2,'2026-12-31 08:18:25.792313','local','ops','question','ranked','92179deb0fbb403ab70bf5fde6024c54','Qual cliente tem mais pedidos?','["SELECT clientes.nome, COUNT(*) AS quantidade FROM pedidos JOIN clientes ON pedidos.cliente_id = clientes.id GROUP BY clientes.nome ORDER BY COUNT(*) DESC, clientes.nome COLLATE BINARY NULLS LAST LIMIT 1", "SELECT clientes.nome, COUNT(*) AS quantidade FROM pedidos JOIN clientes ON pedidos.cliente_id = clientes.id GROUP BY clientes.nome ORDER BY COUNT(*) DESC, clientes.nome COLLATE BINARY NULLS LAST LIMIT 100"]','answered',NULL);
INSERT INTO "prosa_audit" VALUES(3,'2026-12-31 08:18:26.983028','local','ops','question','by-the-model','90d640dfadc643b4b7f959809aa4721d','Qual a diferença entre o maior e o menor valor de pedido em janeiro de 2025?','["SELECT MAX(valor) - MIN(valor) AS diferenca FROM pedidos WHERE data_pedido >= ''2025-01-01'' AND data_pedido < ''2025-02-01'' LIMIT 101"]','answered',NULL);
INSERT INTO "prosa_audit" VALUES(4,'2026-12-31 08:18:27.007617','local','ops','question','asked-back','0b371def448d46c597f705eb5fcf23ee','Quantos pedidos a Padaria Aurea fez?','[]','clarify',NULL);
CREATE TABLE prosa_documents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	title TEXT NOT NULL, 
	text TEXT NOT NULL, 
	characters INTEGER NOT NULL, 
	revision TEXT NOT NULL, 
	updated_at DATETIME NOT NULL
);
CREATE TABLE prosa_feedback (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	turn_id INTEGER NOT NULL, 
	author TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	rating TEXT, 
	comment TEXT, 
	correct_sql TEXT, 
	standalone_question TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT prosa_feedback_turn_id_fk FOREIGN KEY(turn_id) REFERENCES prosa_turns (id) ON DELETE CASCADE
);
CREATE TABLE prosa_passages (
	document_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT prosa_passages_pk PRIMARY KEY (document_id, position), 
	CONSTRAINT prosa_passages_document_id_fk FOREIGN KEY(document_id) REFERENCES prosa_documents (id) ON DELETE CASCADE
);
CREATE TABLE prosa_revisions (
	subject TEXT NOT NULL, 
	token TEXT NOT NULL, 
	CONSTRAINT prosa_revisions_pk PRIMARY KEY (subject)
);
CREATE TABLE prosa_sessions (
	owner TEXT NOT NULL, 
	id TEXT NOT NULL, 
	last_sql TEXT, 
	memory JSON NOT NULL, updated_at DATETIME DEFAULT '1970-01-01 00:00:00+00:00' NOT NULL, 
	CONSTRAINT prosa_sessions_pk PRIMARY KEY (owner, id)
);
INSERT INTO "prosa_sessions" VALUES('local','planned','SELECT COUNT(*) AS quantidade FROM pedidos WHERE pedidos.status = ''CANCELADO'' AND (pedidos.data_pedido >= ''2025-01-01'' AND pedidos.data_pedido < ''2025-02-01'')','{"asked_on": "2025-03-15", "answer_id": "52fcab483b724763a924523c7056a2bc", "data_question": "Quantos pedidos cancelados em janeiro de 2025?", "had_no_answer": false, "topic": null, "subject_tables": ["pedidos"], "understanding": {"type": "Memory", "of": {"question": "Quantos pedidos cancelados em janeiro de 2025?", "plan": {"type": "Plan", "of": {"root": "pedidos", "fields": [], "measures": [{"type": "Count", "of": {"table": "pedidos", "distinct": null}}], "filters": [{"type": "Match", "of": {"column": {"column": ["pedidos", "status"]}, "values": ["CANCELADO"], "negated": false, "keeps_nulls": false}}, {"type": "During", "of": {"column": {"column": ["pedidos", "data_pedido"]}, "period": {"type": "Period", "of": {"start": {"date": "2025-01-01"}, "end": {"date": "2025-02-01"}}}}}], "having": [], "order": null, "limit": null, "distinct": false, "counts_groups": false, "subject": null, "via": []}}, "referents": [], "listed": null, "choices": []}}}','2026-12-31 08:18:25.569988');
INSERT INTO "prosa_sessions" VALUES('local','ranked','SELECT clientes.nome, COUNT(*) AS quantidade FROM pedidos JOIN clientes ON pedidos.cliente_id = clientes.id GROUP BY clientes.nome ORDER BY COUNT(*) DESC, clientes.nome COLLATE BINARY NULLS LAST LIMIT 1','{"asked_on": "2025-03-15", "answer_id": "92179deb0fbb403ab70bf5fde6024c54", "data_question": "Qual cliente tem mais pedidos?", "had_no_answer": false, "topic": null, "subject_tables": ["clientes", "pedidos"], "understanding": {"type": "Memory", "of": {"question": "Qual cliente tem mais pedidos?", "plan": {"type": "Plan", "of": {"root": "pedidos", "fields": [{"column": ["clientes", "nome"]}], "measures": [{"type": "Count", "of": {"table": "pedidos", "distinct": null}}], "filters": [], "having": [], "order": {"type": "Order", "of": {"key": {"type": "Count", "of": {"table": "pedidos", "distinct": null}}, "descending": true}}, "limit": 1, "distinct": false, "counts_groups": false, "subject": "clientes", "via": []}}, "referents": [{"type": "Referent", "of": {"match": {"type": "Match", "of": {"column": {"column": ["clientes", "nome"]}, "values": ["Padaria Aurora"], "negated": false, "keeps_nulls": false}}, "found_by": []}}], "listed": {"type": "Match", "of": {"column": {"column": ["clientes", "nome"]}, "values": ["Padaria Aurora"], "negated": false, "keeps_nulls": false}}, "choices": []}}}','2026-12-31 08:18:25.792313');
INSERT INTO "prosa_sessions" VALUES('local','by-the-model','SELECT MAX(valor) - MIN(valor) AS diferenca FROM pedidos WHERE data_pedido >= ''2025-01-01'' AND data_pedido < ''2025-02-01''','{"asked_on": "2025-03-15", "answer_id": "90d640dfadc643b4b7f959809aa4721d", "data_question": "Qual a diferen\u00e7a entre o maior e o menor valor de pedido em janeiro de 2025?", "had_no_answer": false, "topic": null, "subject_tables": ["pedidos"], "understanding": {"type": "Memory", "of": {"question": "Qual a diferen\u00e7a entre o maior e o menor valor de pedido em janeiro de 2025?", "plan": null, "referents": [], "listed": null, "choices": []}}}','2026-12-31 08:18:26.983028');
INSERT INTO "prosa_sessions" VALUES('local','asked-back',NULL,'{"asked_on": "2025-03-15", "answer_id": "0b371def448d46c597f705eb5fcf23ee", "data_question": "Quantos pedidos a Padaria Aurea fez?", "had_no_answer": false, "topic": null, "subject_tables": ["pedidos", "clientes"], "understanding": {"type": "Memory", "of": {"question": "", "plan": null, "referents": [], "listed": null, "choices": [{"type": "Choice", "of": {"question": "Quantos pedidos a Padaria Aurora fez?", "label": "Padaria Aurora", "plan": null}}]}}}','2026-12-31 08:18:27.007617');
CREATE TABLE prosa_turns (
	id INTEGER NOT NULL, 
	message_id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	session_id TEXT NOT NULL, 
	question TEXT NOT NULL, 
	history_message TEXT NOT NULL, 
	reply JSON NOT NULL, 
	status TEXT, 
	last_sql TEXT, 
	memory JSON NOT NULL, 
	failure_cause TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT prosa_turns_pk PRIMARY KEY (id), 
	CONSTRAINT prosa_turns_owner_session_id_fk FOREIGN KEY(owner, session_id) REFERENCES prosa_sessions (owner, id) ON DELETE CASCADE, 
	CONSTRAINT prosa_turns_message_id_uq UNIQUE (message_id)
);
INSERT INTO "prosa_turns" VALUES(1,'52fcab483b724763a924523c7056a2bc','local','planned','Quantos pedidos cancelados em janeiro de 2025?','Há 10 pedidos cancelados com data de pedido em janeiro de 2025.','{"type": "text", "content": "H\u00e1 10 pedidos cancelados com data de pedido em janeiro de 2025.", "status": "answered", "generated_sql": "SELECT COUNT(*) AS quantidade FROM pedidos WHERE pedidos.status = ''CANCELADO'' AND (pedidos.data_pedido >= ''2025-01-01'' AND pedidos.data_pedido < ''2025-02-01'') LIMIT 101", "standalone_question": "Quantos pedidos cancelados em janeiro de 2025?", "interpretation": "N\u00famero de pedidos cancelados com data de pedido em janeiro de 2025.", "warnings": [], "sql_source": "planner", "columns": ["quantidade"], "data": [{"quantidade": 10}], "truncated": false, "chart_type": null, "title": null, "x_axis": null, "y_axis": null, "y_axis_label": null, "options": [], "suggestions": [], "context_source": "none", "documents": [], "transcription": null, "audio_url": null, "session_id": "planned", "message_id": "52fcab483b724763a924523c7056a2bc", "timings_ms": {"grounding": 29.8, "retrieval": 1.9, "router": 0.0, "check": 10.4, "query": 11.6, "answer": 24.7, "total": 998.1}, "error": null}','answered','SELECT COUNT(*) AS quantidade FROM pedidos WHERE pedidos.status = ''CANCELADO'' AND (pedidos.data_pedido >= ''2025-01-01'' AND pedidos.data_pedido < ''2025-02-01'')','{"asked_on": "2025-03-15", "answer_id": "52fcab483b724763a924523c7056a2bc", "data_question": "Quantos pedidos cancelados em janeiro de 2025?", "had_no_answer": false, "topic": null, "subject_tables": ["pedidos"], "understanding": {"type": "Memory", "of": {"question": "Quantos pedidos cancelados em janeiro de 2025?", "plan": {"type": "Plan", "of": {"root": "pedidos", "fields": [], "measures": [{"type": "Count", "of": {"table": "pedidos", "distinct": null}}], "filters": [{"type": "Match", "of": {"column": {"column": ["pedidos", "status"]}, "values": ["CANCELADO"], "negated": false, "keeps_nulls": false}}, {"type": "During", "of": {"column": {"column": ["pedidos", "data_pedido"]}, "period": {"type": "Period", "of": {"start": {"date": "2025-01-01"}, "end": {"date": "2025-02-01"}}}}}], "having": [], "order": null, "limit": null, "distinct": false, "counts_groups": false, "subject": null, "via": []}}, "referents": [], "listed": null, "choices": []}}}',NULL,'2026-12-31 08:18:25.569988');
INSERT INTO "prosa_turns" VALUES(2,'92179deb0fbb403ab70bf5fde6024c54','local','ranked','Qual cliente tem mais pedidos?','O cliente com o maior número de pedidos é Padaria Aurora, com 300.','{"type": "text", "content": "O cliente com o maior n\u00famero de pedidos \u00e9 Padaria Aurora, com 300.", "status": "answered", "generated_sql": "SELECT clientes.nome, COUNT(*) AS quantidade FROM pedidos JOIN clientes ON pedidos.cliente_id = clientes.id GROUP BY clientes.nome ORDER BY COUNT(*) DESC, clientes.nome COLLATE BINARY NULLS LAST LIMIT 1", "standalone_question": "Qual cliente tem mais pedidos?", "interpretation": "N\u00famero de pedidos por cliente, em ordem decrescente de n\u00famero de pedidos, s\u00f3 o primeiro resultado.", "warnings": [], "sql_source": "planner", "columns": ["nome", "quantidade"], "data": [{"nome": "Padaria Aurora", "quantidade": 300}], "truncated": false, "chart_type": null, "title": null, "x_axis": null, "y_axis": null, "y_axis_label": null, "options": [], "suggestions": [], "context_source": "none", "documents": [], "transcription": null, "audio_url": null, "session_id": "ranked", "message_id": "92179deb0fbb403ab70bf5fde6024c54", "timings_ms": {"grounding": 6.0, "retrieval": 1.7, "router": 0.0, "check": 3.3, "query": 162.2, "answer": 20.2, "total": 202.5}, "error": null}','answered','SELECT clientes.nome, COUNT(*) AS quantidade FROM pedidos JOIN clientes ON pedidos.cliente_id = clientes.id GROUP BY clientes.nome ORDER BY COUNT(*) DESC, clientes.nome COLLATE BINARY NULLS LAST LIMIT 1','{"asked_on": "2025-03-15", "answer_id": "92179deb0fbb403ab70bf5fde6024c54", "data_question": "Qual cliente tem mais pedidos?", "had_no_answer": false, "topic": null, "subject_tables": ["clientes", "pedidos"], "understanding": {"type": "Memory", "of": {"question": "Qual cliente tem mais pedidos?", "plan": {"type": "Plan", "of": {"root": "pedidos", "fields": [{"column": ["clientes", "nome"]}], "measures": [{"type": "Count", "of": {"table": "pedidos", "distinct": null}}], "filters": [], "having": [], "order": {"type": "Order", "of": {"key": {"type": "Count", "of": {"table": "pedidos", "distinct": null}}, "descending": true}}, "limit": 1, "distinct": false, "counts_groups": false, "subject": "clientes", "via": []}}, "referents": [{"type": "Referent", "of": {"match": {"type": "Match", "of": {"column": {"column": ["clientes", "nome"]}, "values": ["Padaria Aurora"], "negated": false, "keeps_nulls": false}}, "found_by": []}}], "listed": {"type": "Match", "of": {"column": {"column": ["clientes", "nome"]}, "values": ["Padaria Aurora"], "negated": false, "keeps_nulls": false}}, "choices": []}}}',NULL,'2026-12-31 08:18:25.792313');
INSERT INTO "prosa_turns" VALUES(3,'90d640dfadc643b4b7f959809aa4721d','local','by-the-model','Qual a diferença entre o maior e o menor valor de pedido em janeiro de 2025?','O maior valor menos menor valor, nos pedidos com data de pedido em janeiro de 2025, é R$ 99,00.','{"type": "text", "content": "O maior valor menos menor valor, nos pedidos com data de pedido em janeiro de 2025, \u00e9 R$ 99,00.", "status": "answered", "generated_sql": "SELECT MAX(valor) - MIN(valor) AS diferenca FROM pedidos WHERE data_pedido >= ''2025-01-01'' AND data_pedido < ''2025-02-01'' LIMIT 101", "standalone_question": "Qual a diferen\u00e7a entre o maior e o menor valor de pedido em janeiro de 2025?", "interpretation": "Maior valor menos menor valor, nos pedidos com data de pedido em janeiro de 2025.", "warnings": [], "sql_source": "model", "columns": ["diferenca"], "data": [{"diferenca": 99.0}], "truncated": false, "chart_type": null, "title": null, "x_axis": null, "y_axis": null, "y_axis_label": null, "options": [], "suggestions": [], "context_source": "none", "documents": [], "transcription": null, "audio_url": null, "session_id": "by-the-model", "message_id": "90d640dfadc643b4b7f959809aa4721d", "timings_ms": {"grounding": 7.3, "retrieval": 1.6, "router": 0.1, "sql_writer": 1114.6, "check": 6.2, "query": 0.9, "answer": 3.6, "total": 1164.9}, "error": null}','answered','SELECT MAX(valor) - MIN(valor) AS diferenca FROM pedidos WHERE data_pedido >= ''2025-01-01'' AND data_pedido < ''2025-02-01''','{"asked_on": "2025-03-15", "answer_id": "90d640dfadc643b4b7f959809aa4721d", "data_question": "Qual a diferen\u00e7a entre o maior e o menor valor de pedido em janeiro de 2025?", "had_no_answer": false, "topic": null, "subject_tables": ["pedidos"], "understanding": {"type": "Memory", "of": {"question": "Qual a diferen\u00e7a entre o maior e o menor valor de pedido em janeiro de 2025?", "plan": null, "referents": [], "listed": null, "choices": []}}}',NULL,'2026-12-31 08:18:26.983028');
INSERT INTO "prosa_turns" VALUES(4,'0b371def448d46c597f705eb5fcf23ee','local','asked-back','Quantos pedidos a Padaria Aurea fez?','Não encontrei “Padaria Aurea” nos dados. Você quis dizer Padaria Aurora?','{"type": "text", "content": "N\u00e3o encontrei \u201cPadaria Aurea\u201d nos dados. Voc\u00ea quis dizer Padaria Aurora?", "status": "clarify", "generated_sql": null, "standalone_question": "Quantos pedidos a Padaria Aurea fez?", "interpretation": null, "warnings": [], "sql_source": null, "columns": [], "data": [], "truncated": false, "chart_type": null, "title": null, "x_axis": null, "y_axis": null, "y_axis_label": null, "options": ["Quantos pedidos a Padaria Aurora fez?"], "suggestions": [], "context_source": "none", "documents": [], "transcription": null, "audio_url": null, "session_id": "asked-back", "message_id": "0b371def448d46c597f705eb5fcf23ee", "timings_ms": {"grounding": 7.5, "retrieval": 1.3, "router": 0.1, "total": 17.2}, "error": null}','clarify',NULL,'{"asked_on": "2025-03-15", "answer_id": "0b371def448d46c597f705eb5fcf23ee", "data_question": "Quantos pedidos a Padaria Aurea fez?", "had_no_answer": false, "topic": null, "subject_tables": ["pedidos", "clientes"], "understanding": {"type": "Memory", "of": {"question": "", "plan": null, "referents": [], "listed": null, "choices": [{"type": "Choice", "of": {"question": "Quantos pedidos a Padaria Aurora fez?", "label": "Padaria Aurora", "plan": null}}]}}}',NULL,'2026-12-31 08:18:27.007617');
CREATE TABLE prosa_unknown_words (
	turn_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	word TEXT NOT NULL, 
	CONSTRAINT prosa_unknown_words_pk PRIMARY KEY (turn_id, position), 
	CONSTRAINT prosa_unknown_words_turn_id_fk FOREIGN KEY(turn_id) REFERENCES prosa_turns (id) ON DELETE CASCADE
);
INSERT INTO "prosa_unknown_words" VALUES(4,0,'aurea');
CREATE TABLE prosa_verified_queries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	question TEXT NOT NULL, 
	sql TEXT NOT NULL, 
	asked_on DATE NOT NULL, 
	feedback_id INTEGER, 
	approved_by TEXT NOT NULL, 
	created_at DATETIME NOT NULL, asked_by TEXT, 
	CONSTRAINT prosa_verified_queries_feedback_id_fk FOREIGN KEY(feedback_id) REFERENCES prosa_feedback (id) ON DELETE SET NULL, 
	CONSTRAINT prosa_verified_queries_feedback_id_uq UNIQUE (feedback_id)
);
CREATE INDEX prosa_turns_created_at_ix ON prosa_turns (created_at);
CREATE INDEX prosa_turns_owner_session_id_id_ix ON prosa_turns (owner, session_id, id);
CREATE INDEX prosa_feedback_turn_id_ix ON prosa_feedback (turn_id);
CREATE INDEX prosa_audit_created_at_ix ON prosa_audit (created_at);
CREATE INDEX prosa_audit_identity_id_ix ON prosa_audit (identity, id);
CREATE INDEX prosa_sessions_owner_updated_at_ix ON prosa_sessions (owner, updated_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('prosa_audit',4);
COMMIT;
