# Model-written questions for the demo's documents, with words of the passage that answers each.
# Written after the relevance rules: tuning the rules on them would spoil the figure.
answered:
  A que horas o escritório fecha?: 8h às 18h
  Vocês atendem aos sábados?: sábados
  Tem expediente no feriado?: feriados
  Qual o e-mail do suporte?: atendimento@
  Em quanto tempo vocês respondem?: 1 dia útil
  Que horas o galpão abre?: abrem às 7h
  Com quanta antecedência tenho que marcar a descarga?: 24 horas
  Quanto vocês cobram por quilo?: R$ 0,60
  Existe uma taxa fixa?: R$ 180,00
  Dá pra pagar por transferência?: transferência
  Quantos dias tenho para pagar o boleto?: 28 dias
  Quantos dias leva a entrega?: 4 a 14 dias
  O que acontece se o destinatário não estiver em casa?: segunda tentativa
  A segunda tentativa é cobrada?: segunda tentativa
  Posso mandar um cachorro?: animais vivos
  É permitido despachar explosivos?: explosivos
  Quero desistir de uma operação, tem penalidade?: sem multa
  Até quando dá para cancelar?: momento da coleta
  Se eu cancelar, pago o frete?: não paga frete
  Qual o prazo do estorno?: 10 dias úteis
  Quanto custa o seguro?: 0,6%
  O seguro paga se a embalagem estava ruim?: embalagem
  Perderam minha carga, estou coberto?: extravio
  Para onde mando as fotos do sinistro?: sinistros@
  Em quantos dias sai a indenização?: 30 dias
not_answered:
- Boa tarde, como vai?
- Valeu, até mais!
- Qual é o seu nome?
- Quanto é 15% de 200?
- Quem ganhou a copa de 2002?
- Me dá uma receita de bolo
- Vai chover amanhã?
- Você é um robô?
- Como peço férias?
- Vocês têm plano de saúde?
- Quantas cargas estão em trânsito?
- Quantas entregas atrasaram?
- Qual a soma do seguro das operações canceladas?
- Mostre as cargas entregues em março
- Qual cliente mais cancelou?
- Quantos cancelamentos tivemos este mês?
- Qual o frete da operação OP-000123?
- Quais cargas foram para São Paulo?
- Valor de frete por cliente
- Qual a mercadoria mais cara?
- Os cinco clientes que mais pagaram frete
- Quantos quilos transportamos?
- Quando foi a última entrega?
- Qual o e-mail da Pimenta?
- Percentual de operações canceladas
