# Database → question → a model's SQL → what the check finds: "passes", a flaw that stops it, or one that it "doubts".
clinic:
  Quais médicos ganham acima da média da sua especialidade?:
    SELECT nome FROM medicos WHERE salario > (SELECT AVG(salario) FROM medicos WHERE medicos.especialidade = medicos.especialidade): off_the_keys
  Quantas consultas canceladas em 2024?:
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND strftime('%Y', data_hora) = '2024': passes
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND data_hora >= '2024-01-01' AND data_hora < '2025-01-01': passes
    WITH c AS (SELECT * FROM consultas WHERE data_hora LIKE '2024%') SELECT COUNT(*) FROM c WHERE status = 'CANCELADO': passes
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO': period
    SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%': dropped
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADA' AND data_hora LIKE '2024%': absent_value and dropped
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND data_hora LIKE '2023%': period
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND strftime('%Y', data_hora) = 2024: storage
    SELECT COUNT(*) FROM consultas WHERE status <> 'CANCELADO' AND data_hora LIKE '2024%': reversed
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND data_hora >= '2024-01-01': period
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND data_hora LIKE '2024-03%': period
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND strftime('%Y', data_hora) = strftime('%Y', 'now'): period
  Quantas consultas no mês passado?:
    SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2025-07%': passes
    SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2025-06%': period
    SELECT COUNT(*) FROM consultas: period
  Quantas consultas por status?:
    SELECT status, COUNT(*) FROM consultas GROUP BY status: passes
    SELECT COUNT(*) FROM consultas: doubts aggregate
  Qual médico tem mais consultas?:
    SELECT nome FROM consultas c JOIN medicos m ON m.id = medico_id GROUP BY m.id ORDER BY COUNT(*) DESC LIMIT 1: passes
    SELECT nome FROM consultas c JOIN medicos m ON m.id = medico_id GROUP BY m.id ORDER BY COUNT(*) LIMIT 1: reversed
    SELECT nome FROM consultas c JOIN medicos m ON m.id = paciente_id GROUP BY m.id ORDER BY COUNT(*) DESC LIMIT 1: off_the_keys
  Quais pacientes nunca tiveram consulta?:
    SELECT nome FROM pacientes WHERE id NOT IN (SELECT paciente_id FROM consultas): passes
    SELECT nome FROM pacientes p LEFT JOIN consultas c ON p.id = paciente_id WHERE c.id IS NULL: passes
  Qual o percentual de consultas canceladas?:
    SELECT 100.0 * SUM(CASE WHEN status = 'CANCELADO' THEN 1 ELSE 0 END) / COUNT(*) FROM consultas: passes
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO': doubts aggregate
  Quais médicos ganham acima da média?:
    SELECT nome FROM medicos WHERE salario > (SELECT AVG(salario) FROM medicos): passes
  Quantos médicos ganham mais de 8 mil?:
    SELECT COUNT(*) FROM medicos WHERE salario > 8000: passes
    SELECT COUNT(*) FROM medicos WHERE salario > 8: doubts dropped
    SELECT COUNT(*) FROM medicos WHERE salario < 8000: reversed
  Quantos pacientes tiveram consultas canceladas?:
    SELECT COUNT(DISTINCT paciente_id) FROM consultas WHERE status = 'CANCELADO': passes
    SELECT COUNT(*) FROM consultas c JOIN pacientes p ON p.id = paciente_id WHERE status = 'CANCELADO': fan_out
  Compare o número de consultas de 2024 com o de 2025:
    SELECT SUM(data_hora LIKE '2024%'), SUM(data_hora LIKE '2025%') FROM consultas: passes
    SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%': period
  How many patients live in Campinas?:
    SELECT COUNT(*) FROM pacientes WHERE cidade = 'Campinas': passes
    SELECT COUNT(*) FROM pacientes: dropped
wholesale:
  Qual o frete total dos pedidos?:
    WITH linhas AS (SELECT p.valor_frete FROM pedidos p JOIN itens_pedido i ON i.pedido_id = p.id) SELECT SUM(valor_frete) FROM linhas: fan_out
    SELECT AVG(f) FROM (SELECT p.valor_frete AS f FROM pedidos p JOIN itens_pedido i ON i.pedido_id = p.id LIMIT 9000): fan_out
    SELECT SUM(f) FROM (SELECT DISTINCT p.id, p.valor_frete AS f FROM pedidos p JOIN itens_pedido i ON i.pedido_id = p.id): passes
  Quantos pedidos em 2024?:
    SELECT COUNT(*) FROM pedidos WHERE data_pedido BETWEEN '2023-01-01' AND '2023-12-31': period
    SELECT COUNT(*) FROM pedidos WHERE strftime('%Y', data_pedido) <> '2024': reversed
  Qual o frete médio dos pedidos?:
    SELECT SUM(valor_frete) FROM pedidos: doubts aggregate
  Qual o prazo médio entre o pedido e a entrega?:
    SELECT AVG(data_entrega - data_pedido) FROM pedidos: storage
  Qual o frete total dos pedidos com produtos de Bebidas?:
    SELECT SUM(valor_frete) FROM pedidos WHERE id IN (SELECT pedido_id FROM itens_pedido JOIN produtos r ON r.id = produto_id WHERE categoria = 'Bebidas'): passes
    SELECT SUM(valor_frete) FROM itens_pedido JOIN produtos r ON r.id = produto_id JOIN pedidos p ON p.id = pedido_id WHERE categoria = 'Bebidas': fan_out
    SELECT AVG(valor_frete) FROM itens_pedido JOIN produtos r ON r.id = produto_id JOIN pedidos p ON p.id = pedido_id WHERE categoria = 'Bebidas': fan_out
  Quantos pedidos acima de 2 toneladas?:
    SELECT COUNT(*) FROM pedidos WHERE peso_kg > 2000: passes
    SELECT COUNT(*) FROM pedidos WHERE peso_kg > 2: storage
  Quantos pedidos da Cantina Sant'Anna?:
    SELECT COUNT(*) FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE nome = 'Cantina Sant''Anna': passes
    SELECT COUNT(*) FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE nome = 'Bar do Juca': dropped
  Quantos pedidos com data de entrega em 2024?:
    SELECT COUNT(*) FROM pedidos WHERE data_entrega LIKE '2024%': passes
erp:
  Qual o faturamento de 2024?:
    SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%': passes
    SELECT SUM(VLR_TOT) FROM NF_CAB WHERE dt_emissao LIKE '2024%': metric
    SELECT SUM(VLR_TOT) FROM NF_CAB JOIN TIT_REC USING (NUM_NF) WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%': fan_out
  Quantas notas canceladas?:
    SELECT COUNT(*) FROM NF_CAB WHERE SIT_NF = 'C': passes
    SELECT COUNT(*) FROM NF_CAB WHERE SIT_NF = 'cancelada': absent_value and dropped
exported:
  Quantas notas em 2024?:
    SELECT COUNT(*) FROM notas WHERE emissao BETWEEN '20240101' AND '20241231' AND D_E_L_E_T_ = ' ': passes
    SELECT COUNT(*) FROM notas WHERE emissao BETWEEN '20230101' AND '20231231': period
    SELECT COUNT(*) FROM notas WHERE emissao BETWEEN '2024-01-01' AND '2024-12-31': passes
  Quantas notas com situação entregue?:
    SELECT COUNT(*) FROM notas WHERE situacao = 'delivered': passes
    SELECT COUNT(*) FROM notas WHERE situacao = 'entregue': absent_value
  Quantas notas foram canceladas?:
    SELECT COUNT(*) FROM notas WHERE situacao = 'canceled': passes
    SELECT COUNT(*) FROM notas WHERE situacao <> 'canceled': reversed
  Qual o valor total dos títulos?:
    SELECT SUM(valor) FROM titulos: passes
    SELECT SUM(CAST(REPLACE(REPLACE(valor, '.', ''), ',', '.') AS REAL)) FROM titulos: passes
  Quantos títulos vencem em 2024?:
    SELECT COUNT(*) FROM titulos WHERE vencimento BETWEEN '2024-01-01' AND '2024-12-31': passes
    SELECT COUNT(*) FROM titulos WHERE substr(vencimento, 7, 4) = '2024': passes
    SELECT COUNT(*) FROM titulos WHERE vencimento BETWEEN '01/01/2024' AND '31/12/2024': storage
