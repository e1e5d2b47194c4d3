# Database → question → what a model picks, and SQL that gives the right rows.
# "no menu" leaves the question to free SQL; "refused" turns the picks down.
clinic:
  Quantas consultas canceladas?:
    - SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO';
    - SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
  Quantas consultas de Cardiologia em 2024?:
    - "SELECT COUNT(id)\nFROM medicos\nWHERE data_hora >= '2024-01-01' AND data_hora < '2025-01-01' AND especialidade = 'Cardiologia'"
    - SELECT COUNT(*) FROM consultas WHERE medico_id IN (1, 4) AND data_hora LIKE '2024%'
  Quantos pacientes de Campinas ou Curitiba?:
    - SELECT COUNT(*) FROM pacientes WHERE cidade IN ('Campinas', 'Curitiba')
    - SELECT COUNT(*) FROM pacientes WHERE cidade IN ('Campinas', 'Curitiba')
  Quantos pacientes temos?:
    - SELECT COUNT(DISTINCT nome) FROM pacientes
    - SELECT COUNT(*) FROM pacientes
  Quais médicos têm salário acima de 15 mil?:
    - SELECT nome FROM medicos WHERE salario > 15000
    - SELECT nome FROM medicos WHERE salario > 15000
  Quais médicos têm mais de 150 consultas?:
    - SELECT medicos.nome FROM medicos GROUP BY medicos.nome HAVING COUNT(*) > 150
    - SELECT nome FROM medicos WHERE (SELECT COUNT(*) FROM consultas WHERE medico_id = medicos.id) > 150
  Quantos médicos têm mais de 3 consultas?:
    - SELECT COUNT(*) FROM medicos GROUP BY medicos.nome HAVING COUNT(*) > 3
    - SELECT COUNT(DISTINCT medico_id) FROM consultas
  Quais os 2 médicos com maior salário?:
    - SELECT nome FROM medicos ORDER BY salario DESC LIMIT 2
    - SELECT nome FROM medicos ORDER BY salario DESC LIMIT 2
  Qual o menor salário?:
    - SELECT MIN(salario) FROM medicos
    - SELECT 5500
  Qual o salário médio por especialidade?:
    - SELECT AVG(salario) FROM medicos GROUP BY especialidade
    - SELECT especialidade, AVG(salario) FROM medicos GROUP BY 1
  Qual o salário médio dos médicos?:
    - SELECT AVG(salario) FROM medicos GROUP BY nome
    - SELECT AVG(salario) FROM medicos
  Quantas consultas agendadas?:
    - SELECT COUNT(*) FROM consultas
    - refused
  Qual a soma do salário dos médicos com consulta cancelada?:
    - SELECT SUM(salario) FROM medicos WHERE status = 'CANCELADO'
    - refused
  Qual o nome e a cidade dos pacientes?:
    - SELECT nome, pacientes.nome FROM pacientes
    - refused
  Em cada especialidade, qual médico tem o maior salário?:
    - SELECT nome FROM medicos ORDER BY salario DESC LIMIT 1
    - refused
  Quais pacientes tiveram consulta?:
    - SELECT nome FROM pacientes JOIN consultas ON pacientes.id = consultas.paciente_id
    - refused
  Quantas consultas tiveram os médicos com mais de 150 consultas?:
    - SELECT COUNT(*) FROM medicos GROUP BY medicos.nome HAVING COUNT(*) > 150
    - refused
  Qual o paciente mais velho com idade 40?:
    - SELECT nome FROM pacientes ORDER BY idade DESC LIMIT 40
    - refused
  Quantas consultas por paciente?:
    - SELECT pacientes.nome, COUNT(*) FROM consultas GROUP BY pacientes.nome
    - SELECT COUNT(*) FROM consultas WHERE paciente_id IS NOT NULL GROUP BY paciente_id
  Quais os 2 médicos com mais consultas?:
    - SELECT nome FROM medicos GROUP BY nome ORDER BY COUNT(*) DESC LIMIT 2
    - SELECT COUNT(*) FROM consultas GROUP BY medico_id ORDER BY 1 DESC LIMIT 2
  Qual o salário da Helena Prado?:
    - SELECT salario FROM medicos WHERE pacientes.nome = 'Helena Prado'
    - refused
  Quais pacientes nunca tiveram consulta?: no menu
  Quantas consultas a mais em 2025 do que em 2024?: no menu
  Quantos pacientes de Campinas ou com idade acima de 60?: no menu
  Quais os 2 médicos com maior salário por especialidade?: no menu
  Qual a média mensal do valor das consultas?: no menu
  Quantas consultas temos e quantas foram canceladas?: no menu
  Quantas consultas em 2023 e em 2025?: no menu
  Quantos médicos têm menos de 100 consultas?: no menu
  Qual o valor das consultas acima de 2 toneladas?: no menu
  Quantas consultas teve a Mariana?: no menu
