# What someone did and did not do, bills, spans of time and the calendar. Laid out as dialogues.yaml.
wholesale:
  those who no longer buy once did, and stay the same in a follow-up:
    Quais clientes não compram há mais de 20 dias?: SELECT nome FROM clientes c JOIN pedidos ON cliente_id = c.id GROUP BY c.id HAVING MAX(data_pedido) < '2025-07-25'
    E há mais de dois meses?: SELECT nome FROM clientes c JOIN pedidos ON cliente_id = c.id GROUP BY c.id HAVING MAX(data_pedido) < '2025-06-14'
    Quanto cada um comprou em 2024?: SELECT nome, SUM(valor_total) FILTER (WHERE data_pedido LIKE '2024%') FROM clientes c JOIN pedidos ON cliente_id = c.id GROUP BY c.id HAVING MAX(data_pedido) < '2025-06-14'
  when each one last bought:
    Quem está há mais de 20 dias sem comprar?: SELECT nome FROM clientes c JOIN pedidos ON cliente_id = c.id GROUP BY c.id HAVING MAX(data_pedido) < '2025-07-25'
    Quando foi a última compra de cada um?: SELECT nome, MAX(data_pedido) FROM clientes c JOIN pedidos ON cliente_id = c.id GROUP BY c.id HAVING MAX(data_pedido) < '2025-07-25'
  a lapse in one kind of product:
    Quantos clientes estão sem comprar Manteiga há mais de 3 meses?: SELECT COUNT(*) FROM (SELECT 1 FROM pedidos p JOIN itens_pedido ON pedido_id = p.id WHERE produto_id = 10 GROUP BY cliente_id HAVING MAX(data_pedido) < '2025-05-14')
  products lapse too:
    Quais produtos não vendem desde agosto?: SELECT nome FROM produtos r JOIN itens_pedido ON produto_id = r.id JOIN pedidos p ON p.id = pedido_id GROUP BY r.id HAVING MAX(data_pedido) < '2025-08-01'
  nobody knows after how long a client is lost:
    Quais clientes pararam de comprar?: asks SELECT nome FROM clientes c JOIN pedidos ON cliente_id = c.id GROUP BY c.id HAVING MAX(data_pedido) < '2025-05-16'
  one period and not another:
    Quantos clientes compraram em maio e não em junho?: SELECT COUNT(*) FROM (SELECT cliente_id FROM pedidos WHERE data_pedido LIKE '2025-05%' EXCEPT SELECT cliente_id FROM pedidos WHERE data_pedido LIKE '2025-06%')
    E em abril?: model with history (follow_up)
  a year that is said once holds for both months:
    Quantos clientes compraram em dezembro de 2023 e não voltaram em janeiro?: SELECT COUNT(*) FROM (SELECT cliente_id FROM pedidos WHERE data_pedido LIKE '2023-12%' EXCEPT SELECT cliente_id FROM pedidos WHERE data_pedido LIKE '2024-01%')
  one product and not another, in a period said once:
    Quais clientes compraram Manteiga mas não Lentilha em 2025?: SELECT nome FROM clientes c JOIN pedidos p ON cliente_id = c.id JOIN itens_pedido ON pedido_id = p.id WHERE data_pedido LIKE '2025%' GROUP BY c.id HAVING SUM(produto_id = 10) AND NOT SUM(produto_id = 3)
  both products:
    Quantos clientes compraram Manteiga e Lentilha em março?: SELECT COUNT(*) FROM (SELECT 1 FROM pedidos p JOIN itens_pedido ON pedido_id = p.id WHERE data_pedido LIKE '2025-03%' GROUP BY cliente_id HAVING SUM(produto_id = 10) AND SUM(produto_id = 3))
  a date that is named holds for both periods:
    Quantos clientes pagaram em maio e não em junho?: SELECT COUNT(*) FROM (SELECT cliente_id FROM pedidos WHERE data_pagamento LIKE '2025-05%' EXCEPT SELECT cliente_id FROM pedidos WHERE data_pagamento LIKE '2025-06%')
  new by the register, and by a first purchase:
    Quantos clientes novos em 2024?: SELECT COUNT(*) FROM clientes WHERE data_cadastro LIKE '2024%'
    Quantos clientes compraram pela primeira vez em 2024?: SELECT COUNT(*) FROM (SELECT 1 FROM pedidos GROUP BY cliente_id HAVING MIN(data_pedido) LIKE '2024%')
  the time between two dates takes groups and periods:
    Em quantos dias, em média, os pedidos são entregues?: SELECT AVG(julianday(data_entrega) - julianday(data_pedido)) FROM pedidos
    E por vendedor?: SELECT nome, AVG(julianday(data_entrega) - julianday(data_pedido)) FROM pedidos JOIN vendedores v ON v.id = vendedor_id GROUP BY 1
  each group has its own average time:
    Quantos dias cada vendedor leva, em média, para entregar um pedido?: SELECT nome, AVG(julianday(data_entrega) - julianday(data_pedido)) FROM pedidos JOIN vendedores v ON v.id = vendedor_id GROUP BY 1
  an average of seven totals is not that of each weekday:
    Qual a média de pedidos por dia da semana?: model (second_stage)
  the later date may be said first:
    Quantos dias depois da entrega os pedidos são pagos, em média?: SELECT AVG(julianday(data_pagamento) - julianday(data_entrega)) FROM pedidos
  an event stands for its date:
    Qual o prazo médio entre o pedido e a entrega?: SELECT AVG(julianday(data_entrega) - julianday(data_pedido)) FROM pedidos
  a ranking by a span:
    Qual cliente demora mais para pagar?: SELECT nome FROM pedidos JOIN clientes c ON c.id = cliente_id GROUP BY 1 ORDER BY AVG(julianday(data_pagamento) - julianday(data_pedido)) DESC LIMIT 1
  a bound on a span:
    Quantos pedidos levaram mais de 30 dias para serem entregues?: SELECT COUNT(*) FROM pedidos WHERE julianday(data_entrega) - julianday(data_pedido) > 30
  quarters of two years stay apart:
    Quantos pedidos por trimestre em 2024?: SELECT (strftime('%m', data_pedido) + 2) / 3, COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%' GROUP BY 1
    E desde 2024?: SELECT (strftime('%m', data_pedido) + 2) / 3, strftime('%Y', data_pedido), COUNT(*) FROM pedidos WHERE data_pedido >= '2024-01-01' GROUP BY 1, 2
  semesters:
    Quantos pedidos por semestre em 2024?: SELECT (strftime('%m', data_pedido) + 5) / 6, COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%' GROUP BY 1
  a date has no hours:
    Quantos pedidos por hora?: model (no_date)
erp:
  overdue is unpaid and due before today:
    Quantos títulos estão vencidos?: SELECT COUNT(*) FROM TIT_REC WHERE DT_PAGTO IS NULL AND DT_VENC < '2025-08-14'
    E há mais de 90 dias?: SELECT COUNT(*) FROM TIT_REC WHERE DT_PAGTO IS NULL AND DT_VENC < '2025-05-16'
  who owes follows the conversation:
    Quanto temos vencido?: SELECT SUM(VLR_TIT) FROM TIT_REC WHERE DT_PAGTO IS NULL AND DT_VENC < '2025-08-14'
    Quem são os dois que mais devem?: SELECT NOM_CLI, SUM(VLR_TIT) FROM TIT_REC JOIN NF_CAB USING (NUM_NF) JOIN CAD_CLI USING (COD_CLI) WHERE DT_PAGTO IS NULL AND DT_VENC < '2025-08-14' GROUP BY 1 ORDER BY 2 DESC LIMIT 2
  what was overdue a month ago is not known:
    Quanto temos vencido?: SELECT SUM(VLR_TIT) FROM TIT_REC WHERE DT_PAGTO IS NULL AND DT_VENC < '2025-08-14'
    E comparado ao mês passado?: model with history (comparison)
  by itself, a debt may be all that is open or what is late:
    Qual cliente mais deve?: clarify
  what is to be received lies ahead:
    Quanto tenho a receber em setembro?: SELECT SUM(VLR_TIT) FROM TIT_REC WHERE DT_PAGTO IS NULL AND DT_VENC LIKE '2025-09%'
    E em outubro?: SELECT SUM(VLR_TIT) FROM TIT_REC WHERE DT_PAGTO IS NULL AND DT_VENC LIKE '2025-10%'
  still to fall due:
    Qual o total de títulos a vencer?: SELECT SUM(VLR_TIT) FROM TIT_REC WHERE DT_PAGTO IS NULL AND DT_VENC >= '2025-08-14'
  a period belongs to its own verb:
    Quantos clientes têm títulos vencidos e compraram em julho?: SELECT COUNT(*) FROM (SELECT COD_CLI FROM TIT_REC JOIN NF_CAB USING (NUM_NF) WHERE DT_PAGTO IS NULL AND DT_VENC < '2025-08-14' INTERSECT SELECT COD_CLI FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao LIKE '2025-07%')
  ageing bands:
    Títulos vencidos por faixa de atraso: >-
      SELECT CASE WHEN d <= 30 THEN '1 a 30 dias' WHEN d <= 60 THEN '31 a 60 dias' WHEN d <= 90 THEN '61 a 90 dias' ELSE 'mais de 90 dias' END, SUM(VLR_TIT)
      FROM (SELECT julianday('2025-08-14') - julianday(DT_VENC) AS d, VLR_TIT FROM TIT_REC WHERE DT_PAGTO IS NULL) WHERE d > 0 GROUP BY 1
  paid late, and by how much:
    Quantos títulos foram pagos com atraso?: SELECT COUNT(*) FROM TIT_REC WHERE DT_PAGTO > DT_VENC
    Qual o atraso médio dos títulos pagos?: SELECT AVG(julianday(DT_PAGTO) - julianday(DT_VENC)) FROM TIT_REC WHERE DT_PAGTO > DT_VENC
  a cancelled invoice is no purchase:
    Quantos clientes compraram em março e não em abril?: SELECT COUNT(*) FROM (SELECT COD_CLI FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao LIKE '2025-03%' EXCEPT SELECT COD_CLI FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao LIKE '2025-04%')
  with no register, a client is new by the first purchase:
    Quantos clientes novos em 2024?: SELECT COUNT(*) FROM (SELECT 1 FROM NF_CAB WHERE SIT_NF = 'A' GROUP BY COD_CLI HAVING MIN(dt_emissao) LIKE '2024%')
clinic:
  weekdays as groups:
    Quantas consultas por dia da semana?: SELECT strftime('%w', data_hora) + 0, COUNT(*) FROM consultas GROUP BY 1
    E o valor total?: SELECT strftime('%w', data_hora) + 0, SUM(valor) FROM consultas GROUP BY 1
  weekdays as filters:
    Quantas consultas aos sábados em 2024?: SELECT COUNT(*) FROM consultas WHERE strftime('%w', data_hora) = '6' AND data_hora LIKE '2024%'
    E às segundas e terças?: SELECT COUNT(*) FROM consultas WHERE strftime('%w', data_hora) IN ('1', '2') AND data_hora LIKE '2024%'
  one Saturday may be the last:
    Quantas consultas no sábado?: clarify
  the last one is:
    Quantas consultas no sábado passado?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2025-08-09%'
  hours:
    Qual o horário com mais consultas?: SELECT 23
    Quantas consultas depois das 10h em março?: SELECT COUNT(*) FROM consultas WHERE time(data_hora) >= '10' AND data_hora LIKE '2025-03%'
  a correction denies nothing:
    Quantos pacientes tiveram consulta em março, não, em abril?: model (condition)
  a time of day:
    Quantas consultas ontem à noite?: SELECT COUNT(*) FROM consultas WHERE data_hora BETWEEN '2025-08-13 18' AND '2025-08-14'
  weeks go by their Mondays:
    Quantas consultas por semana em julho?: SELECT date(data_hora, '-6 days', 'weekday 1'), COUNT(*) FROM consultas WHERE data_hora LIKE '2025-07%' GROUP BY 1
  twelve months are twelve:
    Quantas consultas por mês nos últimos 12 meses?: SELECT strftime('%Y-%m', data_hora), COUNT(*) FROM consultas WHERE data_hora >= '2024-09' GROUP BY 1
