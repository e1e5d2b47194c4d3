-- Plain names, declared keys, and one timestamp with rows at both ends of the day.
CREATE TABLE pacientes (
  id INTEGER PRIMARY KEY, nome TEXT NOT NULL, cidade TEXT, uf TEXT, email TEXT, idade INTEGER, ativo BOOLEAN
);
CREATE TABLE medicos (id INTEGER PRIMARY KEY, nome TEXT NOT NULL, especialidade TEXT, salario NUMERIC(10, 2));
CREATE TABLE consultas (
  id INTEGER PRIMARY KEY,
  paciente_id INTEGER REFERENCES pacientes (id),
  medico_id INTEGER REFERENCES medicos (id),
  data_hora TIMESTAMP,
  status TEXT,
  convenio TEXT,
  valor NUMERIC(10, 2),
  duracao_minutos INTEGER
);
