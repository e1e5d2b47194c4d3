# Database → question → a model's SQL → the worst that the check holds against it: passes, soft or hard.
clinic:
  Quais médicos ganham acima da média da sua especialidade?:
    SELECT nome FROM medicos WHERE salario > (SELECT AVG(salario) FROM medicos WHERE medicos.especialidade = medicos.especialidade): hard
  Quantas consultas canceladas em 2024?:
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND strftime('%Y', data_hora) = '2024': passes
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND data_hora >= '2024-01-01' AND data_hora < '2025-01-01': passes
    WITH c AS (SELECT * FROM consultas WHERE data_hora LIKE '2024%') SELECT COUNT(*) FROM c WHERE status = 'CANCELADO': passes
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO': hard
    SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%': hard
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADA' AND data_hora LIKE '2024%': hard
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND data_hora LIKE '2023%': hard
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND strftime('%Y', data_hora) = 2024: hard
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND data_hora LIKE '2024%' AND convenio = 'Vitalis': soft
    SELECT COUNT(*) FROM consultas WHERE status <> 'CANCELADO' AND data_hora LIKE '2024%': soft | hard
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' OR data_hora LIKE '2024%': soft | hard
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND data_hora >= '2024-01-01': soft | hard
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND data_hora LIKE '2024-03%': soft | hard
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND data_hora BETWEEN '2024-01-01' AND '2024-12-31': soft | hard
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' AND strftime('%Y', data_hora) = strftime('%Y', 'now'): soft | hard
    SELECT SUM(valor) FROM consultas WHERE status = 'CANCELADO' AND data_hora LIKE '2024%': soft | hard
  Quantas consultas no mês passado?:
    SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2025-07%': passes
    SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2025-06%': hard
    SELECT COUNT(*) FROM consultas: hard
  Quantas consultas por status?:
    SELECT status, COUNT(*) FROM consultas GROUP BY status: passes
    SELECT COUNT(*) FROM consultas: soft
    SELECT convenio, COUNT(*) FROM consultas GROUP BY convenio: soft
    SELECT status, COUNT(*) FROM consultas GROUP BY status LIMIT 1: soft
  Qual médico tem mais consultas?:
    SELECT nome FROM consultas c JOIN medicos m ON m.id = medico_id GROUP BY m.id ORDER BY COUNT(*) DESC LIMIT 1: passes
    SELECT nome FROM consultas c JOIN medicos m ON m.id = medico_id GROUP BY m.id ORDER BY COUNT(*) LIMIT 1: soft
    SELECT nome FROM consultas c JOIN medicos m ON m.id = paciente_id GROUP BY m.id ORDER BY COUNT(*) DESC LIMIT 1: soft
  Quais pacientes nunca tiveram consulta?:
    SELECT nome FROM pacientes WHERE id NOT IN (SELECT paciente_id FROM consultas): passes
    SELECT nome FROM pacientes p LEFT JOIN consultas c ON p.id = paciente_id WHERE c.id IS NULL: passes
    SELECT nome FROM consultas c JOIN pacientes p ON p.id = paciente_id: soft
  Qual o percentual de consultas canceladas?:
    SELECT 100.0 * SUM(CASE WHEN status = 'CANCELADO' THEN 1 ELSE 0 END) / COUNT(*) FROM consultas: passes
    SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO': soft
  Quais médicos ganham acima da média?:
    SELECT nome FROM medicos WHERE salario > (SELECT AVG(salario) FROM medicos): passes
  Quantos médicos ganham mais de 8 mil?:
    SELECT COUNT(*) FROM medicos WHERE salario > 8000: passes
    SELECT COUNT(*) FROM medicos WHERE salario > 8: soft | hard
    SELECT COUNT(*) FROM medicos WHERE salario < 8000: soft | hard
  Quantos pacientes tiveram consultas canceladas?:
    SELECT COUNT(DISTINCT paciente_id) FROM consultas WHERE status = 'CANCELADO': passes
    SELECT COUNT(*) FROM consultas c JOIN pacientes p ON p.id = paciente_id WHERE status = 'CANCELADO': soft | hard
  Compare o número de consultas de 2024 com o de 2025:
    SELECT SUM(data_hora LIKE '2024%'), SUM(data_hora LIKE '2025%') FROM consultas: passes
    SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%': hard
  How many patients live in Campinas?:
    SELECT COUNT(*) FROM pacientes WHERE cidade = 'Campinas': passes
    SELECT COUNT(*) FROM pacientes: hard
wholesale:
  Qual o prazo médio entre o pedido e a entrega?:
    SELECT AVG(data_entrega - data_pedido) FROM pedidos: hard
  Qual o frete total dos pedidos com produtos de Bebidas?:
    SELECT SUM(valor_frete) FROM pedidos WHERE id IN (SELECT pedido_id FROM itens_pedido JOIN produtos r ON r.id = produto_id WHERE categoria = 'Bebidas'): passes
    SELECT SUM(valor_frete) FROM itens_pedido JOIN produtos r ON r.id = produto_id JOIN pedidos p ON p.id = pedido_id WHERE categoria = 'Bebidas': hard
    SELECT AVG(valor_frete) FROM itens_pedido JOIN produtos r ON r.id = produto_id JOIN pedidos p ON p.id = pedido_id WHERE categoria = 'Bebidas': soft | hard
  Quantos pedidos acima de 2 toneladas?:
    SELECT COUNT(*) FROM pedidos WHERE peso_kg > 2000: passes
    SELECT COUNT(*) FROM pedidos WHERE peso_kg > 2: soft | hard
  Quantos pedidos da Cantina Sant'Anna?:
    SELECT COUNT(*) FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE nome = 'Cantina Sant''Anna': passes
    SELECT COUNT(*) FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE nome = 'Bar do Juca': hard
  Quantos pedidos com data de entrega em 2024?:
    SELECT COUNT(*) FROM pedidos WHERE data_entrega LIKE '2024%': passes
    SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%': soft | hard
erp:
  Quantos títulos foram pagos depois do vencimento?:
    SELECT COUNT(*) FROM TIT_REC WHERE DT_VENC > DT_PAGTO: soft
  Qual o faturamento de 2024?:
    SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%': passes
    SELECT SUM(VLR_TOT) FROM NF_CAB WHERE dt_emissao LIKE '2024%': soft | hard
    SELECT SUM(VLR_TOT) FROM NF_CAB JOIN TIT_REC USING (NUM_NF) WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%': hard
  Quantas notas canceladas?:
    SELECT COUNT(*) FROM NF_CAB WHERE SIT_NF = 'C': passes
    SELECT COUNT(*) FROM NF_CAB WHERE SIT_NF = 'cancelada': hard
